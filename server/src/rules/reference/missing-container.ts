import { nameEdgesOf } from '../../graph/names/edges';
import { isUnknown, select, stringAt, type Selected } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import { set } from '../../syntax/edit';
import { isFinal } from '../../graph/deployed';
import { nearMiss } from '../../near-miss';
import { containersOf, isInIdleVolume, looksWhole } from '../../predictions/pods';
import { listed, quote } from '../../model/wording';
import { INJECTED_CONTAINERS } from './shared/sidecars';

const AUTOSCALER = 'HorizontalPodAutoscaler';
const IN_POD = ['volumes.*.downwardAPI.items.*', 'volumes.*.projected.sources.*.downwardAPI.items.*'].concat(
  ['containers', 'initContainers'].map((list) => `${list}.*.env.*.valueFrom`),
);

const say = defineMessages({
  noContainer: '{workload} has no container {name}, so {effect}. It has {names}.',
});

export default defineRule({
  id: 'reference/missing-container',
  severity: 'warning',
  summary: 'A resourceFieldRef or an autoscaler names a container that the pod does not have.',
  explanation: `
The API server does not compare the names. A pod whose downward API reads the resources of another container than its own never
starts, and a \`ContainerResource\` metric is never computed. Names of sidecars that meshes inject are not reported.`,
  kinds: [...POD_KINDS, AUTOSCALER],
  reads: 'scope',
  *check(object, { scope }) {
    const { kind, data } = object;
    if (!isFinal(object)) return;
    if (kind !== AUTOSCALER) {
      const named = IN_POD.flatMap((pattern) =>
        select(data, `${pattern}.resourceFieldRef.containerName`, podSpecPath(kind)),
      );
      yield* absentFrom(
        object,
        named.filter(({ path }) => !isInIdleVolume(object, path)),
        'the pod does not start',
      );
      return;
    }
    const named = select(data, 'spec.metrics.*.containerResource.container');
    const [edge] = named.length > 0 ? nameEdgesOf(object, scope) : [];
    const [workload, ...alternatives] = edge && POD_KINDS.includes(edge.asks.kind) ? edge.beside : [];
    if (workload && alternatives.length === 0) yield* absentFrom(workload, named, 'nothing is scaled on this metric');
  },
});

function* absentFrom(workload: KubeObject, named: Selected[], effect: string): Iterable<Report> {
  if (named.length === 0 || !looksWhole(workload)) return;
  const names = containersOf(workload).map(({ value }) => stringAt(value, 'name') ?? '');
  if (names.some(isUnknown)) return;
  for (const { path, value } of named) {
    if (
      typeof value !== 'string' ||
      !value ||
      isUnknown(value) ||
      names.includes(value) ||
      INJECTED_CONTAINERS.includes(value)
    )
      continue;
    const meant = names.length === 1 ? names[0] : nearMiss(value, names);
    yield {
      path,
      ...say.noContainer({ workload: describe(workload), name: quote(value), effect, names: listed(names.map(quote)) }),
      fixes: meant ? [{ id: 'change-name', title: `Change to ${quote(meant)}`, edits: [set(path, meant)] }] : [],
    };
  }
}
