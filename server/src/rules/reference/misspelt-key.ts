import { nameEdgesOf } from '../../graph/names/edges';
import { isUnknown } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { set } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { isComplete, mayAtRunTime } from '../../graph/deployed';
import { listed, quote } from '../../model/wording';
import { knownKeys } from '../../graph/names/keys';

const say = defineMessages({
  misspelt: '{source} has no key {key}, and the pod cannot start without it. Did you mean {meant}?',
  noKey: '{source} has no key {key}, and the pod cannot start without it. It has {keys}.',
});

export default defineRule({
  id: 'reference/misspelt-key',
  severity: 'warning',
  summary: 'A pod asks a ConfigMap or Secret for a key that it lacks.',
  explanation: `
The pod does not start: \`couldn't find key\`. It is a warning when the key looks like a typo of one that exists, or when one
chart or top overlay makes both. Otherwise it is an info, because something may add the key later. \`optional: true\` is
respected. The keys of a SealedSecret count too, and those of an ExternalSecret that lists them.`,
  kinds: POD_KINDS,
  reads: 'scope',
  *check(object, { scope }) {
    for (const { asks: reference } of nameEdgesOf(object, scope)) {
      const found = reference.keys.length > 0 && !reference.optional && knownKeys(reference, scope);
      if (!found) continue;
      const { sources: targets, keys: known } = found;
      for (const { key, path } of reference.keys) {
        if (known.includes(key) || isUnknown(key)) continue;
        const meant = nearMiss(key, known);
        if (!meant && targets.every(({ origin }) => origin.folder !== object.origin.folder)) continue;
        const args = { source: describe(targets[0]!), key: quote(key) };
        yield {
          path,
          severity: meant || isSettled(object, reference.kind, scope) ? 'warning' : 'info',
          ...(meant ? say.misspelt({ ...args, meant: quote(meant) }) : say.noKey({ ...args, keys: listed(known) })),
          related: [{ object: targets[0]!, path: ['metadata', 'name'], message: `The ${reference.kind}` }],
          fixes: meant ? [{ id: 'change-key', title: `Change to ${quote(meant)}`, edits: [set(path, meant)] }] : [],
        };
      }
    }
  },
});

function isSettled(object: KubeObject, kind: string, scope: Scope): boolean {
  return isComplete(object) && !mayAtRunTime(object, ['update', 'patch'], `${kind.toLowerCase()}s`, scope);
}
