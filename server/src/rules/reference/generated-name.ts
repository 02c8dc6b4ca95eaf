import { resolveName, workspaceOf } from '../../graph/resolve';
import { isMap, stringAt, type Path, type Value } from '../../data';
import { DEPLOYMENT_LIKE_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { isComplete } from '../../graph/deployed';
import { quote } from '../../model/wording';
import { missingNames } from '../../graph/names/edges';
import { NAME_NEEDS, WIRING_KINDS } from '../../graph/names/kinds';
import { byHashedName } from '../../graph/names/search';

const HASHED = 'There is no {kind} {name}: kustomize names it with a hash, and does not rewrite this field.';

const say = defineMessages({
  unknownField: `${HASHED} Add a nameReference for this field under configurations, or set disableNameSuffixHash.`,
  otherNamespace: `${HASHED} Give the generator and this object the same namespace.`,
});

export default defineRule({
  id: 'reference/generated-name',
  severity: 'warning',
  summary: 'A field names a generated ConfigMap or Secret without the hash that kustomize gives it.',
  explanation: `
A generator adds a hash to the name, and kustomize rewrites only the fields that it knows, and only in objects of the same
namespace. A HelmRelease's \`valuesFrom\` and the fields of other custom resources keep the bare name, which does not exist.

Teach kustomize the field with a \`nameReference\` under \`configurations\`, or set \`options.disableNameSuffixHash\` on the
generator. For a built-in kind, give the generator the namespace of the object that uses it. It is an info if a
\`targetNamespace\` of Flux could still bring the two together.`,
  kinds: '*',
  reads: 'scope',
  live: NAME_NEEDS,
  *check(object, { scope }) {
    if (!isComplete(object) || scope.inWorkspace(byHashedName, object.origin.folder).length === 0) return;
    if (object.kind.includes('.') && !DEPLOYMENT_LIKE_KINDS.includes(object.kind))
      return yield* inCustomFields(object, scope);
    for (const sign of WIRING_KINDS.includes(object.kind) ? missingNames(object, scope) : []) {
      if (sign.type !== 'hashed') continue;
      yield report(object, sign.reference.path, sign.reference.name, sign.other);
    }
  },
});

function report(object: KubeObject, path: Path, name: string, generated: KubeObject): Report {
  const [own, other] = [object, generated].map(({ data }) => stringAt(data, 'metadata', 'namespace'));
  // Flux may yet give both one namespace, and its resources are hardly applied in another way.
  const maySettle = !object.origin.delivery?.by && own !== other && (!own || (!other && object.kind.includes('.')));
  return {
    path,
    severity: maySettle ? 'info' : 'warning',
    ...(own === other ? say.unknownField : say.otherNamespace)({ kind: generated.kind, name: quote(name) }),
    related: [{ object: generated, path: ['metadata', 'name'], message: 'It is generated here' }],
  };
}

/** The strings that their place says are the name of a ConfigMap or Secret. */
function* namesIn(
  value: Value | undefined,
  path: Path,
  around?: Value,
): Generator<{ path: Path; kind: string; name: string }> {
  if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* namesIn(item, [...path, index]);
  else if (isMap(value)) for (const [key, item] of Object.entries(value)) yield* namesIn(item, [...path, key], value);
  if (typeof value !== 'string') return;
  const [last = '', before = ''] = path.filter((step) => typeof step === 'string').reverse();
  const hint =
    last === 'name'
      ? (stringAt(around, 'kind') ?? stringAt(around, 'type')?.match(/^(configMap|secret)$/)?.[0] ?? before)
      : last;
  const kind = /config.?maps?(name|ref|keyref)?$/i.test(hint)
    ? 'ConfigMap'
    : /secrets?(name|ref|keyref)?$/i.test(hint) && 'Secret';
  if (kind) yield { path, kind, name: value };
}

function* inCustomFields(object: KubeObject, scope: Scope): Generator<Report> {
  for (const { path, kind, name } of namesIn(object.data.spec, ['spec'])) {
    const generated = scope
      .inWorkspace(byHashedName, `${object.origin.folder} ${name}`)
      .find((each) => each.kind === kind);
    if (!generated) continue;
    if (resolveName({ kind, name, namespace: object.namespace }, workspaceOf(object, scope)).length === 0)
      yield report(object, path, name, generated);
  }
}
