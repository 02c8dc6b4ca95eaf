import { POD_MONITOR, SERVICE_MONITOR } from '../../ecosystem/products/prometheus-operator';
import { ownSelectorOf, SELECTOR_NEEDS } from '../../graph/selectors/edges';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { quote } from '../../model/wording';
import { idleSelector } from './shared/idle-selector';

export default defineRule({
  id: 'reference/monitor-selector',
  severity: 'warning',
  summary: 'A ServiceMonitor or PodMonitor selects nothing, although its likely target is deployed with it.',
  explanation: `
Prometheus gets no targets, and nothing says so. A ServiceMonitor matches the labels in a Service's \`metadata\`, not its
selector, and a PodMonitor those of pods. Both look only in their own namespace, unless \`namespaceSelector\` names others.
The rule reports in the same cases as [reference/selects-nothing](#referenceselects-nothing).`,
  kinds: [SERVICE_MONITOR, POD_MONITOR],
  reads: 'scope',
  live: SELECTOR_NEEDS,
  check: (object, { scope }) =>
    idleSelector(ownSelectorOf(object, scope), {
      effect: `Prometheus gets no targets from the ${String(object.data.kind)}`,
      reach: (namespace) => ({
        id: 'look-in-namespace',
        title: `Look in ${quote(namespace)}`,
        edits: [set(['spec', 'namespaceSelector', 'matchNames'], [namespace])],
      }),
    }),
});
