import { at } from '../../data';
import { needsSurge } from '../../kubernetes/rollouts';
import { defineMessages } from '../../model/message';
import type { Fix, Report } from '../../model/rule';
import { set } from '../../syntax/edit';
import { replicasPath, type Workload } from './workload';

const say = defineMessages({
  stalledRollout: '{lead}: it may stop no old pod until one more is ready, and {obstacle}',
});

export function waitsForSurge({ object, replicas, own }: Workload): boolean {
  // With more pods than it wants, it can stop some first.
  return needsSurge(object.kind, object.data, replicas) && own.length <= replicas + 1;
}

/** It is a warning only if applying this starts the rollout. `obstacle` follows "needs one more pod". */
export function stalledRollout({ object, rollsOut }: Workload, obstacle: string): Report {
  const strategy = ['spec', object.kind === 'DaemonSet' ? 'updateStrategy' : 'strategy'];
  const rolling = [...strategy, 'rollingUpdate'];
  const fix: Fix = {
    id: 'stop-old-first',
    commandId: 'stop-old-first',
    title: 'Stop an old pod before a new one starts',
    edits: [set([...rolling, 'maxSurge'], 0), set([...rolling, 'maxUnavailable'], 1)],
  };
  return {
    path: at(object.data, ...strategy) === undefined ? replicasPath(object) : strategy,
    key: at(object.data, ...strategy) !== undefined,
    severity: rollsOut ? 'warning' : 'info',
    ...say.stalledRollout({ lead: rollsOut ? 'This rollout stalls' : 'Its next rollout will stall', obstacle }),
    fixes: [fix],
  };
}
