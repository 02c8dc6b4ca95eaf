import { ownSelectorOf } from '../../graph/selectors/edges';
import { looksIn } from '../../graph/selectors/rows';
import { hasUnknown, isUnknown, select } from '../../data';
import { POD_MONITOR, SERVICE_MONITOR } from '../../ecosystem/products/prometheus-operator';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import { defineRule, editsTo } from '../../model/rule';
import { set } from '../../syntax/edit';
import { hasOperatorBeside, isBeside, isFinal } from '../../graph/deployed';
import { nearMiss } from '../../near-miss';
import { podPorts, servicePorts } from '../ports';
import { listed, quote } from '../../model/wording';
import { INJECTED_PORTS } from './shared/sidecars';

const say = defineMessages({
  noPort: '{target} has no port named {port}, so Prometheus gets no target from this endpoint. It has {ports}.',
});

export default defineRule({
  id: 'reference/monitor-port',
  severity: 'warning',
  summary: 'A ServiceMonitor or PodMonitor names a port that nothing it selects has.',
  explanation: `
An endpoint's \`port\` is the name of a port: of the Service for a ServiceMonitor, and of a container for a PodMonitor. A
number, or the name of the other one's port, gives no target. It is an info if another endpoint of the monitor works.`,
  kinds: [SERVICE_MONITOR, POD_MONITOR],
  reads: 'scope',
  live: ['Pod'],
  *check(monitor, { scope }) {
    const edge = ownSelectorOf(monitor, scope);
    if (!edge || !isFinal(monitor) || hasUnknown(edge.asks.selector)) return;
    const isOfPods = monitor.kind === POD_MONITOR;
    const { namespaces } = edge.asks;
    const selected = edge.matching.filter(({ namespace }) => looksIn(edge.asks, namespace));
    const target =
      selected.find((other) => isBeside(other, monitor)) ??
      selected.find(({ origin, namespace }) => origin.type !== 'live' && namespace && namespaces);
    if (!target || selected.some(({ partial }) => partial) || hasOperatorBeside(monitor, scope)) return;
    const portsOf = isOfPods ? podPorts : servicePorts;
    const names = [
      ...new Set(
        selected.flatMap((each) => portsOf(each)).flatMap(({ name }) => (typeof name === 'string' ? name : [])),
      ),
    ];
    if (names.some(isUnknown)) return;

    const endpoints = select(monitor.data, `spec.${isOfPods ? 'podMetricsEndpoints' : 'endpoints'}.*.port`);
    const lacking = endpoints.filter(
      ({ value }) =>
        typeof value === 'string' &&
        value &&
        !isUnknown(value) &&
        !names.includes(value) &&
        !INJECTED_PORTS.includes(value),
    );
    for (const { path, value } of lacking) {
      const ports = portsOf(target);
      const numbered = ports.find(({ number }) => String(number) === value);
      const meant = numbered?.name ?? nearMiss(String(value), names);
      const unnamed = ports.length === 1 && !ports[0]!.name && /^[a-z]/.test(String(value)) ? ports : [];
      yield {
        path,
        severity: lacking.length === endpoints.length || meant ? 'warning' : 'info',
        ...say.noPort({
          target: describe(target),
          port: quote(value),
          ports: listed(names.map(quote)) || 'no named ports',
        }),
        related: [{ object: target, path: ports[0]?.path ?? ['metadata', 'name'], message: 'Its ports' }],
        fixes: [
          ...(meant ? [meant] : names.slice(0, 3)).map((name) => ({
            id: `use:${String(name)}`,
            title: `Change to ${quote(name)}`,
            edits: [set(path, name)],
          })),
          ...unnamed.map((port) => ({
            id: 'name-port',
            title: `Name the port ${quote(value)}`,
            edits: editsTo(target, set([...port.path, 'name'], value)),
          })),
        ],
      };
    }
  },
});
