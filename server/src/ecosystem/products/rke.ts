import { at, listAt } from '../../data';
import { defineProduct } from '../product';

/** The cluster.yml of RKE1. */
export const RKE_CLUSTER = 'RKE cluster';

function isRole(role: unknown): boolean {
  return role === 'controlplane' || role === 'etcd' || role === 'worker';
}

export default defineProduct({
  name: 'RKE1',
  installer: {
    kind: RKE_CLUSTER,
    topKeys: ['nodes'],
    recognizes: (data) =>
      listAt(data, 'nodes').some((node) => at(node, 'address') !== undefined && listAt(node, 'role').some(isRole)),
    proxyFlags: { section: ['services'], keys: ['kubeproxy', 'extra_args'], form: 'map' },
  },
});
