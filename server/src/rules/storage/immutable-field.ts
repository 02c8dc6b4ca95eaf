import { isDeepStrictEqual } from 'node:util';
import { at, hasUnknown, isMap, listAt, type Path, type Value } from '../../data';
import { sizeOf } from '../../kubernetes/quantity';
import { BETA_CLASS, REQUEST, sourcesOf } from '../../kubernetes/storage/volumes';
import { remove, set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { CLAIM, CLASS, liveTwins, VOLUME } from '../../predictions/storage/claims';

const inSpec = (...keys: string[]): Path[] => keys.map((key) => ['spec', key]);

const say = defineMessages({
  changed: '{field} is immutable, and {object} in {where} has {value}. The API server refuses this change.{cost}',
});

export default defineRule({
  id: 'storage/immutable-field',
  severity: 'error',
  summary: 'A file changes a field that cannot change on the object in the cluster.',
  explanation: `
This needs [cluster checks](cluster.md#cluster-checks). The API server refuses changes to:

- a claim's access modes, volume mode and selector, and its class and \`volumeName\` once they are set;
- a volume's source, volume mode and existing \`nodeAffinity\`;
- a class's provisioner, parameters, reclaim policy and binding mode;
- a StatefulSet's \`volumeClaimTemplates\`.

The object must be recreated. Deleting a claim whose volume has reclaim policy \`Delete\` deletes the data. It is a warning
when the file has no namespace, because it may be meant for another one.`,
  kinds: [CLAIM, VOLUME, CLASS, 'StatefulSet'],
  reads: 'scope',
  live: [CLAIM, VOLUME, CLASS, 'StatefulSet'],
  *check(object, { scope }) {
    if (object.printed) return;
    const twins = liveTwins(object, object.kind, scope).map((live) => ({ live, paths: changedPaths(object, live) }));
    if (twins.length === 0 || twins.some(({ paths }) => paths.length === 0)) return;
    const { live, paths } = twins[0]!;
    const where = `${live.namespace ? `namespace ${live.namespace} of ` : ''}${scope.cluster()?.context}`;
    const cost =
      object.kind === CLAIM
        ? ' Recreating the claim deletes its data if the reclaim policy is Delete.'
        : ' It must be recreated.';
    for (const path of paths) {
      const value = at(live.data, ...path);
      yield {
        path,
        severity: live.namespace === object.namespace ? 'error' : 'warning',
        ...say.changed({
          field: path.findLast((step) => typeof step === 'string')!,
          object: describe(live),
          where,
          value: value == null ? 'none' : quote(value),
          cost,
        }),
        tags: ['refused'],
        fixes:
          path.at(-1) === 'volumeClaimTemplates'
            ? []
            : [
                {
                  id: 'use-live',
                  title: 'Use the value that the cluster has',
                  edits: [value == null ? remove(path) : set(path, value)],
                },
              ],
      };
    }
  },
});

/** A field that the file leaves out keeps its live value. */
function changedPaths({ kind, data }: KubeObject, live: KubeObject): Path[] {
  const differs = (path: Path): boolean => !isWithin(at(data, ...path), at(live.data, ...path));
  const isSet = (path: Path): boolean => at(live.data, ...path) != null;
  if (kind === CLASS)
    return [['provisioner'], ['parameters'], ['reclaimPolicy'], ['volumeBindingMode']].filter(differs);
  if (kind === VOLUME)
    return [...inSpec('volumeMode', ...sourcesOf(data)), ...inSpec('nodeAffinity').filter(isSet)].filter(differs);
  if (kind === CLAIM) {
    const isBound = at(live.data, 'status', 'phase') === 'Bound';
    const setOnce = inSpec('storageClassName', 'volumeName').filter(isSet);
    // Under apply, a key with no value removes the live one.
    const cleared = setOnce.filter((path) => at(data, ...path) === null);
    const fixed = [...inSpec('accessModes', 'volumeMode', 'selector'), ['metadata', 'annotations', BETA_CLASS]];
    return [
      ...cleared,
      ...[...fixed, ...setOnce, ...(isBound ? [] : inSpec('volumeAttributesClassName'))].filter(differs),
    ];
  }
  const templates = ['spec', 'volumeClaimTemplates'];
  const written = listAt(data, ...templates);
  if (at(data, ...templates) != null && written.length !== listAt(live.data, ...templates).length) return [templates];
  return [...written.keys()].flatMap((index) => {
    const under = (path: Path): Path => [...templates, index, ...path];
    const [size, liveSize] = [data, live.data].map((source) => sizeOf(at(source, ...under(REQUEST))));
    const fields = [
      ['metadata', 'name'],
      ...inSpec('accessModes', 'volumeMode', 'selector', 'storageClassName', 'volumeName'),
    ];
    return [...fields.map(under).filter(differs), ...(size !== undefined && size !== liveSize ? [under(REQUEST)] : [])];
  });
}

/** The server adds defaults, so the live value may hold more. */
function isWithin(written: Value | undefined, live: Value | undefined): boolean {
  if (written == null || hasUnknown(written) || (live === undefined && (written === '' || written === false)))
    return true;
  if (isMap(written)) return Object.entries(written).every(([key, value]) => isWithin(value, at(live, key)));
  if (Array.isArray(written))
    return written.length === listAt(live).length && written.every((item, index) => isWithin(item, at(live, index)));
  return isDeepStrictEqual(written, live);
}
