import { at, listAt, mapAt, select, type Path, type Value } from '../data';
import { hasLabels } from '../kubernetes/selectors';
import { mayShareNamespace, type KubeObject } from '../model/object';
import type { Index, Scope } from '../model/scope';
import { perObject } from '../model/caching';
import { containersOf, podLabels, selectorKey, selectorKeysFor } from '../predictions/pods';
import { selectedWorkloads } from '../predictions/selected';

export interface Port {
  path: Path;
  number: Value | undefined;
  name: Value | undefined;
  protocol: Value;
}

const portAt = (path: Path, value: Value, key: string): Port => ({
  path,
  number: at(value, key),
  name: at(value, 'name'),
  protocol: at(value, 'protocol') ?? 'TCP',
});

export const podPorts = perObject((workload): Port[] =>
  containersOf(workload)
    .flatMap(({ path }) => select(workload.data, 'ports.*', path))
    .map(({ path, value }) => portAt(path, value, 'containerPort')),
);

export function servicePorts({ data }: KubeObject): (Port & { target: Value | undefined })[] {
  return listAt(data, 'spec', 'ports').map((value, index) => ({
    ...portAt(['spec', 'ports', index], value, 'port'),
    target: at(value, 'targetPort') ?? at(value, 'port'),
  }));
}

/** The number that a Service's `targetPort` comes to in a pod. */
export function targetNumber(target: Value | undefined, workload: KubeObject): Value | undefined {
  return typeof target === 'string' ? podPorts(workload).find(({ name }) => name === target)?.number : target;
}

/** The workloads beside a Service that it selects. */
export function backendsOf(service: KubeObject, scope: Scope): readonly KubeObject[] {
  const matchLabels = mapAt(service.data, 'spec', 'selector') ?? {};
  if (Object.keys(matchLabels).length === 0 || at(service.data, 'spec', 'type') === 'ExternalName') return [];
  return selectedWorkloads(scope, { matchLabels }, service.namespace).beside(service);
}

const bySelector: Index = {
  kinds: ['Service'],
  keys: ({ data, origin }) => [`${origin.folder} ${selectorKey(mapAt(data, 'spec', 'selector'))}`],
};

/** The Services beside a workload that select its pods. */
export function servicesOver(workload: KubeObject, scope: Scope): KubeObject[] {
  const labels = podLabels(workload);
  return selectorKeysFor(labels)
    .slice(1)
    .flatMap((key) => scope.find(bySelector, `${workload.origin.folder} ${key}`))
    .filter(
      ({ data, namespace }) =>
        mayShareNamespace(namespace, workload.namespace) && hasLabels(labels, mapAt(data, 'spec', 'selector')!),
    );
}
