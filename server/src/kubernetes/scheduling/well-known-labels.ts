import { isNearMiss } from '../../near-miss';
import { HOSTNAME } from './node-selectors';

/** Those of staging/src/k8s.io/api/core/v1/well_known_labels.go that pods choose nodes by. Roles are named freely. */
const NODE_LABELS = [
  HOSTNAME,
  'kubernetes.io/arch',
  'kubernetes.io/os',
  'node.kubernetes.io/instance-type',
  'topology.kubernetes.io/region',
  'topology.kubernetes.io/zone',
];

/** The label of Kubernetes' own that this key is a slip for. */
export function meantNodeLabel(key: string): string | undefined {
  const [prefix = '', name = ''] = key.split('/');
  return NODE_LABELS.find((label) => {
    const [ownPrefix, ownName] = label.split('/') as [string, string];
    return prefix === ownPrefix ? isNearMiss(name, ownName) : name === ownName && isNearMiss(prefix, ownPrefix);
  });
}
