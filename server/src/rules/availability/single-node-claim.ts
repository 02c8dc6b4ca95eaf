import { at, hasUnknown } from '../../data';
import { needsSurge } from '../../kubernetes/rollouts';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule, type Fix } from '../../model/rule';
import { remove, set } from '../../syntax/edit';
import { isBeside, isFinal } from '../../graph/deployed';
import { looksWhole } from '../../predictions/pods';
import { attachedClaims } from './shared/attached-claims';
import { fewestReplicas } from '../../predictions/availability/workloads';

const REPLICAS = ['spec', 'replicas'];
const STRATEGY = ['spec', 'strategy'];

const say = defineMessages({
  shared:
    '{pods} share {claim}, which is ReadWriteOnce. Those that land on a second node never start: "Multi-Attach error".',
  rolloutHangs:
    'A rolling update starts the new pod while the old one holds {claim}, which is {mode}. {effect}. Use the Recreate strategy.',
});

export default defineRule({
  id: 'availability/single-node-claim',
  severity: 'warning',
  summary: 'A ReadWriteOnce claim is mounted by several replicas, or under a rolling update.',
  explanation: `
A ReadWriteOnce volume attaches to one node. A second pod that lands on another node stays in ContainerCreating with
\`Multi-Attach error\`. A rolling update of one replica starts the new pod first and stops the old one only when that is ready,
so it then never ends. With ReadWriteOncePod that happens on the same node too.

Use \`strategy: Recreate\` for one replica. Several need a ReadWriteMany volume, or a StatefulSet's claim for each. Nothing is reported
if the pods are kept on one node, or the storage is local or a network share.`,
  kinds: ['Deployment', 'StatefulSet', 'DaemonSet'],
  reads: 'scope',
  needs: ['PersistentVolumeClaim'],
  live: ['PersistentVolumeClaim', 'PersistentVolume', 'StorageClass', 'Node'],
  *check(workload, { scope }) {
    const { kind, data } = workload;
    const [attached] = isFinal(workload) ? attachedClaims(workload, scope) : [];
    if (!attached || !looksWhole(workload)) return;
    const { path, claim, mode } = attached;
    const related = [{ object: claim, path: ['spec', 'accessModes'], message: 'The access mode' }];
    const fewest = fewestReplicas(workload, scope);
    // An autoscaler of another folder may be for a namesake.
    const scaler = fewest && fewest.object !== workload && isBeside(fewest.object, workload) ? fewest : undefined;
    const count = scaler?.count ?? at(data, ...REPLICAS) ?? 1;
    if (typeof count !== 'number') return;
    if (kind === 'DaemonSet' || count > 1) {
      // The scheduling rules count the places that ReadWriteOncePod leaves.
      if (mode === 'ReadWriteOncePod') return;
      const single =
        !scaler && kind !== 'DaemonSet'
          ? [set(REPLICAS, 1), ...(kind === 'Deployment' ? recreate(workload).edits : [])]
          : [];
      yield {
        path,
        ...say.shared({
          pods: kind === 'DaemonSet' ? 'The pods of every node' : `${count} replicas`,
          claim: describe(claim),
        }),
        related,
        fixes: single.length > 0 ? [{ id: 'one-replica', title: 'Run one replica', edits: single }] : [],
      };
    } else if (kind === 'Deployment' && !hasUnknown(at(data, ...STRATEGY)) && needsSurge(kind, data, count)) {
      const effect =
        mode === 'ReadWriteOnce'
          ? 'If it lands on another node, the rollout hangs: "Multi-Attach error"'
          : 'It stays Pending, and the rollout hangs';
      yield {
        path: at(data, ...STRATEGY, 'type') ? [...STRATEGY, 'type'] : path,
        ...say.rolloutHangs({ claim: describe(claim), mode, effect }),
        related,
        fixes: [recreate(workload)],
      };
    }
  },
});

function recreate({ data }: KubeObject): Fix {
  const tuning = [...STRATEGY, 'rollingUpdate'];
  return {
    id: 'recreate',
    title: 'Set the strategy to Recreate',
    edits: [set([...STRATEGY, 'type'], 'Recreate'), ...(at(data, ...tuning) === undefined ? [] : [remove(tuning)])],
  };
}
