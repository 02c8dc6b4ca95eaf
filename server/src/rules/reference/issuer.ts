import { at, hasUnknown, mapAt, stringAt, type Path } from '../../data';
import { defineMessages, type Message } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule, type Fix, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { renameKey, set } from '../../syntax/edit';
import { beside, isFinal, namespaceOf } from '../deployed';
import { isNearMiss } from '../../near-miss';
import { quote } from '../../model/wording';

const GROUP = 'cert-manager.io';
const CERTIFICATE = `Certificate.${GROUP}`;
const ANNOTATIONS = ['metadata', 'annotations'];
const KEYS = { Issuer: `${GROUP}/issuer`, ClusterIssuer: `${GROUP}/cluster-issuer` };
type Kind = keyof typeof KEYS;
const KINDS = Object.keys(KEYS) as Kind[];

interface Request {
  /** Of the name. */
  path: Path;
  kind: Kind;
  name: string;
  changeKind(kind: Kind): Fix['edits'];
}

const NOT_ISSUED = `This asks for the {kind} {name}, so the certificate is not issued: 'Referenced "{kind}" not found'.`;

const say = defineMessages({
  otherKind: `${NOT_ISSUED} The files have that name only as {otherKind}.`,
  otherNamespace: `${NOT_ISSUED} An Issuer serves only its own namespace, and that one is in {namespace}.`,
  misspelt: `${NOT_ISSUED} There is {other}.`,
});

export default defineRule({
  id: 'reference/issuer',
  severity: 'warning',
  summary: "A certificate asks for cert-manager's issuer under the wrong kind, namespace or name.",
  explanation: `
An \`issuerRef\` with no \`kind\`, like the annotation \`cert-manager.io/issuer\`, means an Issuer in the same namespace. It does not
find a ClusterIssuer, and the certificate is never issued. The rule needs the issuer that is meant to be in the files, and is quiet
if any file has the one that is asked for. External issuers are not judged.`,
  kinds: [CERTIFICATE, 'Ingress', 'Gateway'],
  reads: 'scope',
  *check(object, { scope }) {
    const request = isFinal(object) ? requestOf(object) : undefined;
    const report = request && judge(object, request, scope);
    if (report) yield report;
  },
});

function requestOf({ kind: own, data }: KubeObject): Request | undefined {
  if (own === CERTIFICATE) {
    const path = ['spec', 'issuerRef'];
    const reference = mapAt(data, ...path);
    const kind = KINDS.find((each) => each === (at(reference, 'kind') || 'Issuer'));
    const name = stringAt(reference, 'name');
    if (!kind || !name || hasUnknown(reference) || (at(reference, 'group') || GROUP) !== GROUP) return undefined;
    return { path: [...path, 'name'], kind, name, changeKind: (other) => [set([...path, 'kind'], other)] };
  }
  const annotations = mapAt(data, ...ANNOTATIONS) ?? {};
  const [kind, ...others] = KINDS.filter((each) => KEYS[each] in annotations);
  if (!kind || others.length > 0 || ['kind', 'group'].some((key) => `${GROUP}/issuer-${key}` in annotations))
    return undefined;
  const path = [...ANNOTATIONS, KEYS[kind]];
  const name = stringAt(data, ...path);
  return name && !hasUnknown(name)
    ? { path, kind, name, changeKind: (other) => [renameKey(path, KEYS[other])] }
    : undefined;
}

function judge(object: KubeObject, { path, kind, name, changeKind }: Request, scope: Scope): Report | undefined {
  const isInReach = (issuer: KubeObject): boolean =>
    issuer.kind.startsWith('Cluster') ||
    hasUnknown(issuer.namespace) ||
    mayShareNamespace(issuer.namespace, object.namespace);
  const asked = `${kind}.${GROUP}`;
  if (hasUnknown(object.namespace) || scope.anywhere(asked, name).some(isInReach)) return undefined;
  const issuers = beside(object, asked, scope);
  if (issuers.some((each) => hasUnknown(each.name))) return undefined;
  const wanted = { kind, name: quote(name) };
  const report = (issuer: KubeObject, said: Message, fixes: Fix[]): Report => ({
    path,
    ...said,
    related: [{ object: issuer, path: ['metadata', 'name'], message: 'What may be meant' }],
    fixes,
  });

  const otherKind = KINDS.find((each) => each !== kind)!;
  const namesake = scope.named(`${otherKind}.${GROUP}`, name).find(isInReach);
  if (namesake)
    return report(namesake, say.otherKind({ ...wanted, otherKind }), [
      { id: 'change-kind', title: `Ask for the ${otherKind}`, edits: changeKind(otherKind) },
    ]);
  const astray = issuers.find((each) => each.name === name && namespaceOf(each) && namespaceOf(object));
  if (astray) return report(astray, say.otherNamespace({ ...wanted, namespace: quote(astray.namespace) }), []);
  const alike = scope.all(asked).find((each) => isInReach(each) && isNearMiss(name, each.name ?? ''));
  return (
    alike &&
    report(alike, say.misspelt({ ...wanted, other: describe(alike) }), [
      { id: 'change-name', title: `Change to ${quote(alike.name)}`, edits: [set(path, alike.name!)] },
    ])
  );
}
