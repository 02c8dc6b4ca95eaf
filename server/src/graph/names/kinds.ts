import { DEPLOYMENT_LIKE_KINDS } from '../../kubernetes/kinds';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { REFERRING_KINDS } from '../../kubernetes/references';

/** Those whose names are searched for slips. Classes and volumes are the storage rules' business. */
export const TARGET_KINDS = ['ConfigMap', 'Secret', 'ServiceAccount', 'Service', 'PersistentVolumeClaim'];
export const SCALED_KINDS = ['Deployment', 'StatefulSet', ...DEPLOYMENT_LIKE_KINDS];
/** Those that can be missing. */
export const WIRED_KINDS = [...TARGET_KINDS, 'Role', 'ClusterRole', ...SCALED_KINDS];
/** A volume's claim and an account's token come later, and a release's values are for the GitOps rules. */
export const WIRING_KINDS = REFERRING_KINDS.filter(
  (kind) => !/^(PersistentVolume$|ServiceAccount$|HelmRelease\.)/.test(kind),
);
/** What the edges to `WIRED_KINDS` read of a cluster. */
export const NAME_NEEDS = ['PersistentVolumeClaim', 'ServiceAccount', ...LIVE_WORKLOADS] as const;
