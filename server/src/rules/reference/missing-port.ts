import { nameEdgesOf } from '../../graph/names/edges';
import { at, hasUnknown, isUnknown, listAt, mapAt, select, type Path, type Value } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { POD_KINDS, ROUTE_KINDS } from '../../kubernetes/kinds';
import { set } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { containersOf, looksWhole } from '../../predictions/pods';
import { selectedWorkloads } from '../../predictions/selected';
import { defineRule, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { listed, quote } from '../../model/wording';
import { INJECTED_PORTS } from './shared/sidecars';

const PROBE_PORTS = ['livenessProbe', 'readinessProbe', 'startupProbe'].flatMap((probe) => [
  `${probe}.httpGet.port`,
  `${probe}.tcpSocket.port`,
]);
const CALLING_KINDS = [
  'Ingress',
  ...ROUTE_KINDS,
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
  'APIService',
];

const say = defineMessages({
  noPort: '{owner} has no port {port}, so {effect}. It has {ports}.',
});

export default defineRule({
  id: 'reference/missing-port',
  severity: 'warning',
  summary: 'A Service, an Ingress, a route, a webhook or a probe names a port that its target lacks.',
  explanation: `
A Service's named \`targetPort\` must be the name of a container port, or that port has no endpoints. The backend of an
Ingress, a route or a webhook names a port of the Service, not of the pod. A probe's named port must be one of its own
container's.

A Service whose other ports work gets an info, unless the name looks like a typo: charts often list ports that are off.`,
  kinds: ['Service', ...CALLING_KINDS, ...POD_KINDS],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  check(object, { scope }) {
    if (object.kind === 'Service') return checkService(object, scope);
    return CALLING_KINDS.includes(object.kind) ? checkBackends(object, scope) : checkProbes(object);
  },
});

const portFields = (ports: Value[], field: string): Value[] =>
  ports.map((port) => at(port, field) ?? null).filter((value) => value !== null);

function missing(path: Path, wanted: Value, known: Value[], owner: string, effect: string): Report {
  const choices = [...new Set(known)];
  const meant = nearMiss(String(wanted), choices.map(String));
  return {
    path,
    ...say.noPort({
      owner,
      port: quote(wanted),
      effect,
      ports: choices.length > 0 ? listed(choices.map(quote)) : `no ${typeof wanted === 'string' ? 'named ' : ''}ports`,
    }),
    fixes: (meant ? [meant] : choices.slice(0, 3)).map((port) => ({
      id: `use:${String(port)}`,
      title: `Change to ${quote(port)}`,
      edits: [set(path, port)],
    })),
  };
}

const isPortName = (value: Value): value is string =>
  typeof value === 'string' && /\D/.test(value) && !isUnknown(value);

/** Undefined if those of some workload cannot be told. */
function selectedPorts(scope: Scope, key: string): { names: Value[]; placeholders: Value[] } | undefined {
  const { selector, namespace } = JSON.parse(key) as { selector: Value; namespace?: string };
  const workloads = selectedWorkloads(scope, { matchLabels: selector }, namespace).all;
  const ports = workloads.flatMap(containersOf).map(({ value }) => at(value, 'ports') ?? []);
  if (!workloads.every(looksWhole) || hasUnknown(ports)) return undefined;
  const distinct = (field: string): Value[] => [...new Set(portFields(ports.flat(), field))];
  return { names: distinct('name'), placeholders: distinct('containerPort') };
}

function* checkService(service: KubeObject, scope: Scope): Generator<Report> {
  const named = select(service.data, 'spec.ports.*.targetPort').filter(
    ({ value }) => isPortName(value) && !INJECTED_PORTS.includes(value),
  );
  const selector = mapAt(service.data, 'spec', 'selector') ?? {};
  if (named.length === 0 || Object.keys(selector).length === 0) return;
  const workload = selectedWorkloads(scope, { matchLabels: selector }, service.namespace)
    .beside(service)
    .find(({ kind }) => !kind.endsWith('Job'));
  const ports = workload && scope.derive(selectedPorts, JSON.stringify({ selector, namespace: service.namespace }));
  if (!workload || !ports) return;
  const { names, placeholders } = ports;
  const lacking = named.filter(({ value }) => !names.includes(value) && !placeholders.includes(value));
  for (const { path, value } of lacking) {
    const isSpare =
      lacking.length < listAt(service.data, 'spec', 'ports').length && !nearMiss(String(value), names.map(String));
    yield {
      ...missing(path, value, names, describe(workload), 'this port of the Service has no endpoints'),
      severity: isSpare ? 'info' : 'warning',
      related: [
        { object: workload, path: [...containersOf(workload).at(-1)!.path, 'ports'], message: "The pod's ports" },
      ],
    };
  }
}

function* checkBackends(caller: KubeObject, scope: Scope): Generator<Report> {
  for (const edge of nameEdgesOf(caller, scope).filter(({ asks }) => asks.kind === 'Service' && !asks.optional)) {
    const services = edge.mayComeFromElsewhere ? [] : edge.targets;
    const ports = services.map(({ data }) => at(data, 'spec', 'ports') ?? []);
    const service = services.find(
      ({ origin, namespace }) =>
        origin.folder === caller.origin.folder || (namespace && namespace === caller.namespace),
    );
    if (!service || hasUnknown(ports) || services.some(({ data }) => at(data, 'spec', 'type') === 'ExternalName'))
      continue;
    for (const { path, value } of ['port.number', 'port.name', 'servicePort', 'port'].flatMap((field) =>
      select(caller.data, field, edge.path.slice(0, -1)),
    )) {
      const known = portFields(ports.flat(), typeof value === 'number' ? 'port' : 'name');
      // The AWS load balancer controller gives this name a meaning of its own.
      if (known.includes(value) || value === 'use-annotation' || !(typeof value === 'number' || isPortName(value)))
        continue;
      yield {
        ...missing(path, value, known, describe(service), 'this backend gets no traffic'),
        related: [{ object: service, path: ['spec', 'ports'], message: "The Service's ports" }],
      };
    }
  }
}

function* checkProbes(workload: KubeObject): Generator<Report> {
  for (const container of looksWhole(workload) ? containersOf(workload) : []) {
    const ports = at(container.value, 'ports');
    for (const { path, value } of PROBE_PORTS.flatMap((pattern) => select(container.value, pattern))) {
      const names = portFields(listAt(ports), 'name');
      if (isPortName(value) && !names.includes(value) && !hasUnknown(ports))
        yield missing([...container.path, ...path], value, names, 'This container', 'the probe cannot run');
    }
  }
}
