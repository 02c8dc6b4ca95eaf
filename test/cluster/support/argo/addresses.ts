// Every address here leads to a server of the test's own, in its network namespace.
export const ARGO = 'argoproj.io/v1alpha1';
export const API_PORT = 6443;
export const CHARTS_PORT = 8879;
export const CHARTS = `http://127.0.0.1:${CHARTS_PORT}`;
/** Argo CD takes this name for the cluster of its kubeconfig. */
export const IN_CLUSTER = 'https://kubernetes.default.svc';
/** To Argo CD each spelling of the control plane's address is another cluster. */
export const serverOf = (name) => `https://127.0.0.1:${API_PORT}?${name}`;
