import { at, hasUnknown, isUnknown, select } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import { remove, set } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { containersOf, looksWhole } from '../../predictions/pods';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { listed, quote } from '../../model/wording';

const say = defineMessages({
  noVolume: 'The pod has no volume {name}, so the API server refuses it: "Not found". It has {volumes}.',
});

export default defineRule({
  id: 'reference/mount-without-volume',
  severity: 'error',
  summary: 'A container mounts a volume that its pod does not have.',
  explanation: `
The API server refuses the pod with \`Not found\`. A StatefulSet's claim templates count as volumes.`,
  kinds: POD_KINDS,
  reads: 'object',
  *check(workload) {
    const { kind, data } = workload;
    const mounts = containersOf(workload).flatMap(({ path }) =>
      ['volumeMounts.*.name', 'volumeDevices.*.name'].flatMap((pattern) => select(data, pattern, path)),
    );
    if (mounts.length === 0 || !looksWhole(workload)) return;
    const names = [
      ...select(data, 'volumes.*.name', podSpecPath(kind)),
      ...select(data, 'spec.volumeClaimTemplates.*.metadata.name'),
    ].map(({ value }) => String(value));
    if (hasUnknown(names) || isUnknown(at(data, ...podSpecPath(kind), 'volumes'))) return;
    const unmounted = names.filter((name) => !mounts.some(({ value }) => value === name));
    for (const { path, value } of mounts) {
      if (typeof value !== 'string' || names.includes(value) || isUnknown(value)) continue;
      const meant = nearMiss(value, names);
      yield {
        path,
        ...say.noVolume({ name: quote(value), volumes: names.length > 0 ? listed(names.map(quote)) : 'no volumes' }),
        tags: ['refused'],
        fixes: [
          ...(meant ? [meant] : unmounted.slice(0, 3)).map((name) => ({
            id: `use:${name}`,
            title: `Change to ${quote(name)}`,
            edits: [set(path, name)],
          })),
          { id: 'remove', title: 'Remove the mount', edits: [remove(path.slice(0, -1))] },
        ],
      };
    }
  },
});
