import { defineRule } from '../../model/rule';
import { WORKLOAD_KINDS, workloadOf } from '../../predictions/admission/workload';
import { contradictionIn } from './shared/contradictions';
import { isPredictable, SCHEDULE_NEEDS } from '../../predictions/schedule/prospect';
import { at, listAt, mapAt } from '../../data';
import { podSpecPath } from '../../kubernetes/kinds';
import { hostPortsOf } from '../../kubernetes/scheduling/filters/room';
import type { KubeObject } from '../../model/object';

export default defineRule({
  id: 'schedule/contradiction',
  severity: 'error',
  summary: "A pod's constraints contradict each other or its volume, so it stays Pending whatever nodes there are.",
  explanation: `
This needs no cluster. It finds a \`nodeSelector\` and a node affinity that no node can meet together, a pod that cannot run on
the node that has its volume, and more replicas than their anti-affinity, host port or \`ReadWriteOncePod\` claim leaves places for.

\`nodeName\` bypasses the scheduler, so a claim that waits for its first pod never binds. Select the node by its label instead.`,
  kinds: WORKLOAD_KINDS,
  reads: 'scope',
  live: SCHEDULE_NEEDS,
  *check(object, context) {
    const workload = object.origin.type !== 'live' && isConstrained(object) && workloadOf(object, context.scope);
    const report = workload && isPredictable(workload) ? contradictionIn(workload, context) : undefined;
    if (report) yield report;
  },
});

/** A runtime class may bring a selector. */
const CONSTRAINTS = [
  'nodeSelector',
  'nodeName',
  'affinity',
  'topologySpreadConstraints',
  'runtimeClassName',
  'hostNetwork',
];

/** Most pods may run anywhere, and need not be admitted to tell that. */
function isConstrained({ kind, data }: KubeObject): boolean {
  const spec = mapAt(data, ...podSpecPath(kind)) ?? {};
  return (
    CONSTRAINTS.some((key) => spec[key] != null) ||
    listAt(spec, 'volumes').some((volume) => at(volume, 'persistentVolumeClaim') ?? at(volume, 'ephemeral')) ||
    listAt(data, 'spec', 'volumeClaimTemplates').length > 0 ||
    hostPortsOf(spec).length > 0
  );
}
