import { defineRule } from '../../model/rule';
import { WORKLOAD_KINDS, workloadOf } from '../../predictions/admission/workload';
import { contradictionIn } from './shared/contradictions';
import { isPredictable, SCHEDULE_NEEDS } from '../../predictions/schedule/prospect';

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
    const workload = object.origin.type === 'live' ? undefined : workloadOf(object, context.scope);
    const report = workload && isPredictable(workload) ? contradictionIn(workload, context) : undefined;
    if (report) yield report;
  },
});
