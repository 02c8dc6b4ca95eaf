import { at, listAt, type Path, type Value } from '../../data';
import type { Schema } from '../../kubernetes/api/schema';
import type { KubeObject } from '../../model/object';
import { defineRule, type Fix } from '../../model/rule';
import { set } from '../../syntax/edit';
import { quote } from '../../model/wording';
import { definitionFor } from '../../predictions/api/definitions';
import { typeOf } from '../../predictions/api/type-of';
import { refusedNames } from './shared/custom-names';
import { isModeField, modeFixes } from './shared/file-modes';
import { assignment, isPair } from './shared/pairs';
import { refusalsOf } from './shared/refusals';
import { toOtherPortField } from './shared/reshape';
import { resourcesMeant } from './shared/resource-names';
import { schemaAt } from './shared/stray-keys';
import { valueFixes } from './shared/value-fixes';
import { asOfNewest, DROPPED_BY_APPLY, factsOf, serverSays, serverWords, versionNote } from './shared/wording';
import { defineMessages, joined } from '../../model/message';
import { disallowedValues, unsafe } from './shared/mismatches';
import { isPastSchemas } from './shared/newer-fields';
import { isNearMiss } from '../../near-miss';

const isPastPorts = (port: Value | undefined): boolean => typeof port === 'number' && (port < 0 || port > 65535);

const canScaleFromZero = (data: Value): boolean =>
  listAt(data, 'spec', 'metrics').some((metric) => ['Object', 'External'].includes(String(at(metric, 'type'))));

const say = defineMessages({
  unlistedChoice: 'Leadline does not know this choice: {refusal}.',
  invalidKey: 'This is not a valid key.',
  passesDryRun: 'A server-side dry run does not notice.',
  needsGate: 'It is accepted where the feature gate HPAScaleToZero is on.',
  unknownResource: 'There is no resource {resource}. Did you mean {meant}?',
});

export default defineRule({
  id: 'api/invalid-value',
  severity: 'error',
  summary: 'The API server refuses a value.',
  explanation: `
After it fills in defaults, the API server checks names, labels, ranges, choices, duplicates and fields that exclude each
other. A custom resource is checked against the schema and the \`x-kubernetes-validations\` of its definition. The finding quotes the
server, and says so if another version of Kubernetes accepts the value.

With a definition that comes with Leadline or from a catalogue, a misspelt choice or a text of the wrong form is a warning.
Any other value is an info, because later releases add choices and widen limits. An invalid \`metadata.name\` is an error
whatever the definition.`,
  kinds: '*',
  reads: 'definition',
  checksPartial: true,
  isGeneral: true,
  *check(object, context) {
    yield* disallowedValues(object, context);
    for (const refusal of [...refusedNames(object, context), ...refusalsOf(object, context, 'invalid-value')]) {
      const { path, key } = refusal;
      if (key && at(object.data, ...path) === null) {
        // In a Secret this is often the tail of a value with a comma in it.
        const fault = object.kind === 'Secret' ? say.invalidKey() : serverSays(object, refusal);
        yield { ...factsOf(refusal), severity: 'warning', ...joined(fault, DROPPED_BY_APPLY) };
        continue;
      }
      // A later version may have more choices.
      const root = definitionFor(...typeOf(object), context)?.schema;
      const [choices, written] = [schemaAt(root, path)?.enum, String(at(object.data, ...path))];
      if (!key && choices && !choices.includes(written) && isPastSchemas(object, context)) {
        const isSlip = choices.some((choice) => isNearMiss(written, String(choice)));
        const said = joined(say.unlistedChoice({ refusal: serverWords(refusal) }), asOfNewest());
        yield { path, severity: isSlip ? 'warning' : 'info', ...said, fixes: unsafe(valueFixes(object, refusal)) };
        continue;
      }
      const refused = joined(serverSays(object, refusal), versionNote(object, context, refusal));
      // Only the allocator checks this, and it does not in a dry run.
      if (object.kind === 'Service' && path.at(-1) === 'nodePort' && isPastPorts(at(object.data, ...path))) {
        yield { ...factsOf(refusal), severity: 'warning', ...joined(refused, say.passesDryRun()) };
        continue;
      }
      // With such a metric it was written for a cluster that has the gate.
      if (path.join('.') === 'spec.minReplicas' && at(object.data, ...path) === 0 && canScaleFromZero(object.data)) {
        yield { ...factsOf(refusal), severity: 'info', ...joined(refused, say.needsGate()) };
        continue;
      }
      const holder = schemaAt(root, path.slice(0, -1)) ?? {};
      const suggestions = key ? resourcesMeant(object, path, holder) : [];
      if (suggestions.length > 0) {
        const slip = say.unknownResource({ resource: quote(path.at(-1)), meant: suggestions.join(' or ') });
        yield { ...factsOf(refusal), ...joined(slip, refused), fixes: valueFixes(object, { ...refusal, suggestions }) };
        continue;
      }
      yield {
        ...factsOf(refusal),
        ...refused,
        against: refusal.against,
        fixes: [...(key ? [] : rewritings(object, path, holder)), ...valueFixes(object, refusal)],
      };
    }
  },
});

/** For a value that is right, but stands in the wrong field or notation. */
function rewritings(object: KubeObject, path: Path, holder: Schema): Fix[] {
  const [parent, value] = [path.slice(0, -1), at(object.data, ...path)];
  if (isModeField(path) && typeof value === 'number') return modeFixes(path, String(value));
  const isLoneName = isPair(holder) && path.at(-1) === 'name' && Object.keys(at(object.data, ...parent)!).length === 1;
  const pair = isLoneName && assignment(value);
  if (!pair) return toOtherPortField(object, path, holder);
  return [
    {
      id: 'as-pair',
      title: 'Write it as a name and a value',
      edits: [set(path, pair.name), set([...parent, 'value'], pair.value)],
    },
  ];
}
