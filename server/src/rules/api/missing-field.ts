import { at, mapAt, samePath, type Path } from '../../data';
import { describe, type KubeObject } from '../../model/object';
import { facts } from '../../ecosystem/all';
import { defineRule, type Fix } from '../../model/rule';
import { set } from '../../syntax/edit';
import { listed } from '../../model/wording';
import { guessedPatchLacks } from '../../predictions/api/extent';
import { refusalsOf } from './shared/refusals';
import { valueFixes } from './shared/value-fixes';
import { mutatingWebhookFor } from './shared/webhooks';
import { factsOf, fieldName, serverSays, versionNote } from './shared/wording';
import { defineMessages, joined } from '../../model/message';
import { unsetFields } from './shared/mismatches';

const ESSENTIALS = facts((product) => product.essentials);

const say = defineMessages({
  readAsPatch: 'This is read as a patch, because it lacks {lacking}. The API server refuses it as a new {kind}.',
  lacking: '{field} is {state}.',
  unlessMutated: 'This does not apply if {webhook} fills it in first.',
});

export default defineRule({
  id: 'api/missing-field',
  severity: 'error',
  summary: 'An object lacks a field that the API server requires.',
  explanation: `
The API server fills in its defaults, and then refuses an object that still lacks a required field. An empty string or list
counts as missing. Patches and templates are not checked for this, but their rendered output is. An object that lacks so much
that it is probably a patch, though nothing in the workspace uses it as one, gets an info.

For a custom resource it is a warning if the workspace has a mutating webhook for its group, which may fill the field in.
It is an info if the definition is from a catalogue, because your release may not require the field. The definitions that
come with Leadline do not say which fields have defaults, so they report none as missing.`,
  kinds: '*',
  reads: 'scope',
  checksPartial: true,
  isGeneral: true,
  *check(object, context) {
    const refusals = refusalsOf(object, context, 'missing-field');
    const ofAddOn = refusals.length > 0 ? essentialsLacking(object) : [];
    const lacking = [...guessedPatchLacks(object), ...ofAddOn];
    if (lacking.length > 0) {
      const said = say.readAsPatch({ lacking: listed(lacking), kind: object.kind.split('.')[0]! });
      yield { path: ['spec'], key: true, severity: 'info', ...said };
    }
    if (ofAddOn.length > 0) return;
    yield* unsetFields(object, context);
    for (const refusal of refusals) {
      const { path, key } = refusal;
      const value = at(object.data, ...path);
      const isEmpty = !value || (typeof value === 'object' && Object.keys(value).length === 0);
      const state = value === undefined ? 'missing' : isEmpty ? 'empty' : 'incomplete';
      const webhook = path[0] === 'metadata' ? undefined : mutatingWebhookFor(object, context.scope);
      yield {
        ...factsOf(refusal),
        key: key ?? !isEmpty,
        against: refusal.against,
        severity: webhook ? 'warning' : 'error',
        ...joined(
          say.lacking({ field: fieldName(path), state }),
          serverSays(object, refusal),
          versionNote(object, context, refusal),
          webhook && say.unlessMutated({ webhook: describe(webhook) }),
        ),
        fixes: [...valueFixes(object, refusal), ...selectorFixes(object, path)],
      };
    }
  },
});

/** What a file's custom resource lacks, if that is too much for a whole object. */
function essentialsLacking({ kind, data, origin }: KubeObject): string[] {
  const { keys = [] } = ESSENTIALS.find((each) => each.kind === kind) ?? {};
  const lacking = keys.filter((any) => any.every((key) => at(data, 'spec', key) === undefined));
  const isSparse = origin.type === 'file' && mapAt(data, 'spec') && lacking.length > 1 && lacking[0] === keys[0];
  return isSparse ? lacking.map(([key]) => `spec.${key}`) : [];
}

function selectorFixes({ kind, data }: KubeObject, path: Path): Fix[] {
  const matchLabels = mapAt(data, 'spec', 'template', 'metadata', 'labels');
  const isWorkload = /^(Deployment|StatefulSet|DaemonSet|ReplicaSet)$/.test(kind);
  if (!isWorkload || !matchLabels || !samePath(path, ['spec', 'selector'])) return [];
  return [{ id: 'select-template', title: "Select the template's labels", edits: [set(path, { matchLabels })] }];
}
