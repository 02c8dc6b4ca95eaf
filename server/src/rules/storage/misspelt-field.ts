import { mapAt, type Path, type ValueMap } from '../../data';
import { isMisspeltClassKey } from '../../kubernetes/storage/volumes';
import { remove, renameKey } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { defineRule, type Fix } from '../../model/rule';
import { quote } from '../../model/wording';
import { CLAIM_SPEC_KINDS, claimSpecsIn, VOLUME } from '../../predictions/storage/claims';

const say = defineMessages({
  misspelt:
    'The field is storageClassName. kubectl refuses this with: unknown field {field}. Other tools drop it, and the class with it.',
});

export default defineRule({
  id: 'storage/misspelt-field',
  severity: 'error',
  summary: '`storageClass` or a similar key is written instead of `storageClassName`.',
  explanation: `
Helm values often call it \`storageClass\`, but the field is \`storageClassName\`. kubectl refuses the object. Tools that do
not validate drop the field, and the claim silently gets the default class.`,
  kinds: [VOLUME, ...CLAIM_SPEC_KINDS],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    for (const base of object.kind === VOLUME ? [[]] : claimSpecsIn(object)) {
      const spec = mapAt(object.data, ...base, 'spec') ?? {};
      const keys = Object.keys(spec).filter(isMisspeltClassKey);
      for (const key of keys) {
        const path = [...base, 'spec', key];
        yield {
          path,
          key: true,
          ...say.misspelt({ field: quote(`spec.${key}`) }),
          fixes: [fixFor(path, spec, keys.length === 1 && typeof spec[key] === 'string')],
        };
      }
    }
  },
});

function fixFor(path: Path, { storageClassName }: ValueMap, isClear: boolean): Fix {
  const [title, rename] = ['Rename to storageClassName', renameKey(path, 'storageClassName')];
  if (storageClassName === undefined) return { id: 'rename', title, safe: isClear, edits: [rename] };
  if (storageClassName === null)
    return { id: 'rename', title, edits: [remove([...path.slice(0, -1), 'storageClassName']), rename] };
  return { id: 'remove', title: `Remove ${path.at(-1)}`, edits: [remove(path)] };
}
