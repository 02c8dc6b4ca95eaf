import { at, isUnknown, select } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import type { Version } from '../../kubernetes/version';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { remove, set } from '../../syntax/edit';
import { containersOf, isInIdleVolume } from '../../predictions/pods';
import { quote } from '../../model/wording';

const MENDED_IN: Version = 35;

const say = defineMessages({
  sameClaim:
    'The volumes {first} and {name} name the same claim, {claim}. Before Kubernetes 1.35 the kubelet mounts only one, and the pod stays in ContainerCreating: "unmounted volumes".',
});

export default defineRule({
  id: 'storage/claim-twice',
  severity: 'warning',
  summary: 'Two volumes of one pod name the same claim.',
  explanation: `
Before Kubernetes 1.35 the kubelet keeps one record for the claim's volume, under one of the two names, and waits for the other
until it times out. The pod stays in ContainerCreating. Declare the volume once, and mount it as often as needed, each time
with its own \`subPath\`.`,
  kinds: POD_KINDS,
  reads: 'object',
  *check(workload, { version }) {
    if (version >= MENDED_IN) return;
    const { kind, data } = workload;
    const claims = select(data, 'volumes.*.persistentVolumeClaim.claimName', podSpecPath(kind));
    if (claims.length < 2) return;
    const mounts = containersOf(workload).flatMap(({ path }) => select(data, 'volumeMounts.*.name', path));
    const volumes = claims
      .filter(
        ({ path, value }) => typeof value === 'string' && value && !isUnknown(value) && !isInIdleVolume(workload, path),
      )
      .map(({ path, value }) => {
        const name = String(at(data, ...path.slice(0, -2), 'name'));
        const isReadOnly = at(data, ...path.slice(0, -1), 'readOnly') === true;
        return { path, claim: value, name, isReadOnly, uses: mounts.filter((mount) => mount.value === name) };
      })
      .filter(({ uses }) => uses.length > 0);
    for (const { path, claim, name, isReadOnly, uses } of volumes) {
      const first = volumes.find((other) => other.claim === claim)!;
      if (first.name === name) continue;
      const edits = [...uses.map((use) => set(use.path, first.name)), remove(path.slice(0, -2))];
      yield {
        path,
        ...say.sameClaim({ first: quote(first.name), name: quote(name), claim: quote(claim) }),
        related: [{ object: workload, path: first.path, message: 'The first volume' }],
        fixes:
          isReadOnly === first.isReadOnly
            ? [{ id: 'mount-first', title: `Mount ${quote(first.name)} in its place`, edits }]
            : [],
      };
    }
  },
});
