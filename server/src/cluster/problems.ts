import type { ClusterProblem } from '../protocol';

/** A failure that has a plain explanation. Its text never holds a credential. */
export class ClusterError extends Error {
  readonly problem: ClusterProblem;

  constructor(
    reason: ClusterProblem['reason'],
    explanation: string,
    nextStep: string,
    readonly status?: number,
  ) {
    super(`${explanation} ${nextStep}`);
    this.problem = { reason, explanation, nextStep };
  }
}

const TLS_FAILURE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|ERR_TLS|ERR_SSL/;

export function asClusterError(error: unknown): ClusterError {
  if (error instanceof ClusterError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (TLS_FAILURE.test(code)) {
    return new ClusterError(
      'unreachable',
      `No trusted connection to the API server could be made: ${message}.`,
      "Check the kubeconfig's server and certificate-authority.",
    );
  }
  return unreachable(error instanceof SyntaxError ? 'its answer is not JSON' : message || code);
}

export function unreachable(cause: string, status?: number): ClusterError {
  return new ClusterError(
    'unreachable',
    `The API server cannot be reached: ${cause}.`,
    'Check that the cluster is running, and that your VPN or proxy is up.',
    status,
  );
}

export function badKubeconfig(explanation: string): ClusterError {
  return new ClusterError('bad-kubeconfig', explanation, 'Correct the kubeconfig, or choose another context.');
}

export function failedLogin(explanation: string): ClusterError {
  return new ClusterError('unauthorized', explanation, 'Log in again so that "kubectl get nodes" works, then retry.');
}

/** @param action Such as `list nodes`. */
export function refusal(status: number, action: string): ClusterError {
  if (status === 401) return failedLogin('The cluster did not accept your credentials (401 Unauthorized).');
  if (status !== 403) return unreachable(`it answered ${status} when asked to ${action}`, status);
  return new ClusterError(
    'forbidden',
    `It is forbidden for your user to ${action}.`,
    "Ask an administrator for the read-only role in Leadline's docs/cluster.md, or choose another context.",
    status,
  );
}
