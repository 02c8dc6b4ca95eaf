import { defineProduct } from '../product';

/** The config.yaml of k3s, which RKE2 shares. */
export const K3S_CONFIG = 'k3s config';

const KEYS = [
  'kube-proxy-arg',
  'kube-proxy-args',
  'kubelet-arg',
  'kube-apiserver-arg',
  'node-ip',
  'node-external-ip',
  'tls-san',
  'cluster-cidr',
  'service-cidr',
];
/** In a drop-in, these add to the value. */
const APPENDING_KEYS = ['node-ip+', 'cluster-cidr+', 'service-cidr+'];

export default defineProduct({
  name: 'k3s',
  installer: {
    kind: K3S_CONFIG,
    topKeys: KEYS,
    recognizes: (data) => [...KEYS, ...APPENDING_KEYS].some((key) => key in data),
    proxyFlags: { section: [], keys: ['kube-proxy-arg'], form: 'list' },
    nodeFolder: 'etc/rancher',
  },
  kubectlCommands: ['k3s kubectl', 'k3s.kubectl'],
});
