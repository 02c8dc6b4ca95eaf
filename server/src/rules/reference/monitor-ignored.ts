import { at, hasUnknown, listAt, mapAt, select } from '../../data';
import { SELECTOR_PREFIXES, SERVER_KINDS } from '../../ecosystem/products/prometheus-operator';
import { facts } from '../../ecosystem/all';
import { NAME_LABEL } from '../../kubernetes/network/policies';
import { matchesSelector } from '../../kubernetes/selectors';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import type { Index, Scope } from '../../model/scope';
import { set } from '../../syntax/edit';
import { isBeside, isFinal, namespaceOf, withoutAlternatives } from '../../graph/deployed';
import { labelsOfNamespace } from '../network/shared/namespaces';
import { RELEASE_KINDS } from '../../graph/releases';
import { quote } from '../../model/wording';
import { ownLabels, unmet } from '../../graph/selectors/selection';
import { shownLabels } from './shared/labels';

const LABELS = ['metadata', 'labels'];

const servers: Index = { kinds: SERVER_KINDS, keys: () => [''] };

const COLLECTORS = facts(({ readsMonitors }) => readsMonitors?.kinds);
const COLLECTOR_CHARTS = facts(({ readsMonitors }) => readsMonitors?.charts);
const CHART_FIELDS = ['spec.chart.spec.chart', 'spec.chartRef.name', 'spec.source.chart', 'spec.sources.*.chart'];

/** What else reads monitors, or is a release of a chart that does. */
const otherReaders: Index = {
  kinds: [...COLLECTORS, ...RELEASE_KINDS],
  keys: ({ kind, name = '', data }) => {
    const charts = CHART_FIELDS.flatMap((field) => select(data, field)).map(({ value }) =>
      String(value).split('/').at(-1)!,
    );
    return COLLECTORS.includes(kind) || [name, ...charts].some((chart) => COLLECTOR_CHARTS.includes(chart)) ? [''] : [];
  },
};

const say = defineMessages({
  unlabelled: '{server} ignores this: its {prefix}Selector {mismatch}.',
  namespaceNotSelected: '{server} ignores this: its {field} does not match the namespace {namespace}.',
  ownNamespaceOnly: '{server} has no {field}, so it looks only in {namespace} and ignores this.',
});

export default defineRule({
  id: 'reference/monitor-ignored',
  severity: 'warning',
  summary: 'No Prometheus selects a ServiceMonitor, a PodMonitor or a rule.',
  explanation: `
A Prometheus takes only the monitors and rules whose labels its selector matches, in the namespaces that its namespace selector
matches, or with none, in its own. It silently ignores the others. kube-prometheus-stack by default asks for the label \`release\` with its release's name.

The Prometheus must be deployed with the monitor, or to the same cluster. Nothing is reported if any other in the workspace may take
it, or if the workspace has another collector that reads monitors.`,
  kinds: Object.keys(SELECTOR_PREFIXES),
  reads: 'scope',
  live: ['Namespace'],
  *check(monitor, { scope }) {
    if (!isFinal(monitor) || hasUnknown([ownLabels(monitor), monitor.namespace ?? ''])) return;
    const prefix = SELECTOR_PREFIXES[monitor.kind]!;
    const all = withoutAlternatives(monitor, scope.inWorkspace(servers, ''), scope);
    const { cluster } = monitor.origin.delivery ?? {};
    const own = all.find(
      (server) =>
        isFinal(server) &&
        at(server.data, 'spec', `${prefix}Selector`) != null &&
        (isBeside(server, monitor) || (cluster !== undefined && server.origin.delivery?.cluster === cluster)),
    );
    if (!own || scope.inWorkspace(otherReaders, '').length > 0) return;
    // A source of a render says nothing that the render does not.
    const isSource = (server: KubeObject): boolean =>
      server.partial && own.origin.type === 'render' && (server.name === own.name || hasUnknown(server.name));
    if (all.some((server) => !isSource(server) && mayTake(server, monitor, prefix, scope))) return;
    yield hasLabelsFor(own, monitor, prefix) ? outOfReach(own, monitor, prefix) : unlabelled(own, monitor, prefix);
  },
});

function hasLabelsFor({ data }: KubeObject, monitor: KubeObject, prefix: string): boolean {
  const selector = at(data, 'spec', `${prefix}Selector`);
  return selector != null && (hasUnknown(selector) || matchesSelector(selector, ownLabels(monitor)));
}

function mayTake(server: KubeObject, monitor: KubeObject, prefix: string, scope: Scope): boolean {
  return (
    server.partial || (hasLabelsFor(server, monitor, prefix) && mayReach(server, namespaceOf(monitor), prefix, scope))
  );
}

function mayReach(server: KubeObject, namespace: string | undefined, prefix: string, scope: Scope): boolean {
  const selector = at(server.data, 'spec', `${prefix}NamespaceSelector`);
  if (selector == null) return hasUnknown(server.namespace) || mayShareNamespace(namespaceOf(server), namespace);
  if (namespace === undefined || hasUnknown(selector)) return true;
  // Of a namespace that no file makes, only the label that holds its name is known.
  const byName = {
    matchLabels: Object.fromEntries(
      Object.entries(mapAt(selector, 'matchLabels') ?? {}).filter(([key]) => key === NAME_LABEL),
    ),
    matchExpressions: listAt(selector, 'matchExpressions').filter((each) => at(each, 'key') === NAME_LABEL),
  };
  return (
    labelsOfNamespace(namespace, scope)?.some((labels) => matchesSelector(selector, labels)) ??
    matchesSelector(byName, { [NAME_LABEL]: namespace })
  );
}

function outOfReach(server: KubeObject, monitor: KubeObject, prefix: string): Report {
  const field = `${prefix}NamespaceSelector`;
  const hasSelector = at(server.data, 'spec', field) != null;
  return {
    path: ['metadata', 'namespace'],
    ...(hasSelector
      ? say.namespaceNotSelected({ server: describe(server), field, namespace: quote(monitor.namespace) })
      : say.ownNamespaceOnly({ server: describe(server), field, namespace: quote(server.namespace) })),
    related: [
      { object: server, path: ['spec', hasSelector ? field : `${prefix}Selector`], key: true, message: 'Its selector' },
    ],
  };
}

function unlabelled(server: KubeObject, monitor: KubeObject, prefix: string): Report {
  const path = ['spec', `${prefix}Selector`];
  const lacking = unmet(mapAt(server.data, ...path, 'matchLabels') ?? {}, ownLabels(monitor));
  const edits = Object.entries(lacking).map(([key, value]) => set([...LABELS, key], value));
  const isCure = matchesSelector(at(server.data, ...path), { ...ownLabels(monitor), ...lacking });
  return {
    path: ['metadata', 'name'],
    ...say.unlabelled({
      server: describe(server),
      prefix,
      mismatch: edits.length > 0 ? `asks for ${shownLabels(lacking)}` : 'does not match these labels',
    }),
    related: [{ object: server, path, key: true, message: 'Its selector' }],
    fixes: isCure ? [{ id: 'add-labels', title: `Add ${shownLabels(lacking)}`, edits }] : [],
  };
}
