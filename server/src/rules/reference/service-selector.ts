import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { defineRule } from '../../model/rule';
import { nearlySelected } from './shared/near-selector';

export default defineRule({
  id: 'reference/service-selector',
  severity: 'warning',
  summary: "A Service's selector matches no pod, and nearly matches a workload beside it.",
  explanation: `
The Service has no endpoints, and connections to it are refused. It nearly matches when all labels but one agree, and that
one is a near miss, or the workload has the Service's own name and another value for it. A selector that matches nothing
at all is not reported, because an operator may make the pods.`,
  kinds: ['Service'],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(service, { scope }) {
    const report = nearlySelected(service, scope);
    if (report) yield report;
  },
});
