// The fields that name objects: the table of kubernetes/references.ts, and those that a pattern cannot describe.
import { at, hasUnknown, mapAt, select, stringAt, type Path } from '../../data';
import { CERTIFICATE, ISSUER_ANNOTATIONS, ISSUER_GROUP } from '../../ecosystem/products/cert-manager';
import { qualifiedKind, ROUTE_KINDS } from '../../kubernetes/kinds';
import { referencesIn, type Reference, type Referrer } from '../../kubernetes/references';

export interface NameField extends Reference {
  /** Set if it has doubts and evidence of its own. */
  family?: 'issuer' | 'filter';
}

const ISSUERS = Object.keys(ISSUER_ANNOTATIONS);
const FILTERS = ['spec.rules.*.filters.*.extensionRef', 'spec.rules.*.backendRefs.*.filters.*.extensionRef'];
const REQUIRED = { relation: 'names', optional: false, keys: [] } satisfies Partial<Reference>;

function issuerAt({ data, namespace }: Referrer, path: Path, kind: string | undefined): NameField[] {
  const name = stringAt(data, ...path);
  if (!kind || !name) return [];
  const asked = { kind: `${kind}.${ISSUER_GROUP}`, name, namespace: kind === 'Issuer' ? namespace : undefined };
  return [{ ...REQUIRED, ...asked, path, family: 'issuer' }];
}

function issuerRef(certificate: Referrer): NameField[] {
  const reference = mapAt(certificate.data, 'spec', 'issuerRef');
  if ((at(reference, 'group') || ISSUER_GROUP) !== ISSUER_GROUP) return [];
  const kind = ISSUERS.find((each) => each === (at(reference, 'kind') || 'Issuer'));
  return issuerAt(certificate, ['spec', 'issuerRef', 'name'], kind);
}

function issuerAnnotation(object: Referrer): NameField[] {
  const annotations = mapAt(object.data, 'metadata', 'annotations') ?? {};
  const [kind, ...others] = ISSUERS.filter((each) => ISSUER_ANNOTATIONS[each]! in annotations);
  const isExternal = ['kind', 'group'].some((key) => `${ISSUER_GROUP}/issuer-${key}` in annotations);
  if (!kind || others.length > 0 || isExternal) return [];
  return issuerAt(object, ['metadata', 'annotations', ISSUER_ANNOTATIONS[kind]!], kind);
}

function routeFilters({ data, namespace }: Referrer): NameField[] {
  return FILTERS.flatMap((pattern) => select(data, pattern)).flatMap(({ path, value }) => {
    const [group, kind, name] = ['group', 'kind', 'name'].map((key) => stringAt(value, key));
    if (!group || !kind || !name || hasUnknown([group, kind])) return [];
    const asked = { kind: qualifiedKind(`${group}/`, kind), name, namespace };
    return { ...REQUIRED, ...asked, path: [...path, 'name'], family: 'filter' };
  });
}

const READERS = new Map([
  [CERTIFICATE, issuerRef],
  ['Ingress', issuerAnnotation],
  ['Gateway', issuerAnnotation],
  ...ROUTE_KINDS.map((kind) => [kind, routeFilters] as const),
]);

export function namesIn(object: Referrer): readonly NameField[] {
  const read = READERS.get(object.kind);
  return read ? [...referencesIn(object), ...read(object)] : referencesIn(object);
}
