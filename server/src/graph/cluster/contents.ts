// Reads an object or a chart's values for the names in it, by the shape of each field.
import { at, isMap, isUnknown, stringAt, type Path, type Value, type ValueMap } from '../../data';
import { facts } from '../../ecosystem/all';
import type { NamingField } from '../../ecosystem/product';
import { addToList } from '../../kubernetes/label-indexes';
import { addressesIn } from './addresses';
import { bareKind, isClusterWide, type Mention } from './mention';
import { hostClaimsOf, type HostClaim } from './routes';

/** Kubernetes' own shapes, which charts and custom resources pass on. */
const KUBERNETES: NamingField[] = [
  ...['secretKeyRef', 'secretRef'].map((key) => ({ at: [key], names: 'Secret' })),
  ...['configMapKeyRef', 'configMapRef', 'configMap'].map((key) => ({ at: [key], names: 'ConfigMap' })),
  { at: ['secret', 'secretName'], names: 'Secret' },
  { at: ['secretName'], names: 'Secret', mayMake: true },
  { at: ['persistentVolumeClaim', 'claimName'], names: 'PersistentVolumeClaim' },
  { at: ['dataSourceRef'] },
  { at: ['scaleTargetRef'], names: 'Deployment' },
  { at: ['backend', 'service'], names: 'Service' },
  { at: ['storageClassName'], names: 'StorageClass' },
  { at: ['volumeSnapshotClassName'], names: 'VolumeSnapshotClass' },
  { at: ['ingressClassName'], names: 'IngressClass' },
];
/** Any other `{ name, key }`, or key such as `tokenSecretRef`. */
const KEY_SELECTOR: NamingField = { at: [], names: 'Secret' };
const SELECTOR_KEYS = ['name', 'key', 'namespace', 'optional'];

const FIELDS = new Map<string, NamingField[]>();
for (const field of [...facts((product) => product.nameFields), ...KUBERNETES])
  addToList(FIELDS, field.at.at(-1)!, field);

const NAME = /^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$/;
const IN_LIST = {
  path: /(?<=^|,) *(?:(?<namespace>[-a-z0-9]+)\/)?(?<name>[-a-z0-9.]+)(?= *(,|$))/dg,
  provider: /(?<=^|,) *(?<name>[-a-z0-9.]+)@kubernetescrd/dg,
};

export interface Contents {
  mentions: Mention[];
  /** The other values that could be names. A chart or an operator may make an object of each. */
  words: Set<string>;
  /** The same for keys, as where a chart takes a map of Secrets. */
  keys: Set<string>;
  /** The whole manifests among the values. */
  manifests: { path: Path; data: ValueMap }[];
  hostClaims: HostClaim[];
}

/** @param kind Undefined for values. */
export function contentsOf(data: Value, kind: string | undefined, namespace: string | undefined): Contents {
  const contents: Contents = { mentions: [], words: new Set(), keys: new Set(), manifests: [], hostClaims: [] };

  function visit(value: Value, path: Path, keys: readonly string[], owner: Owner): void {
    if (Array.isArray(value)) return value.forEach((item, index) => visit(item, [...path, index], keys, owner));
    if (at(value, 'enabled') === false || at(value, 'optional') === true) return;
    const field = fieldAt(keys, value, owner.kind);
    const found = field ? mentionsAt(value, path, field, owner.namespace) : [];
    const isMade = found.length > 0 && (at(value, 'create') ?? at(data, ...path.slice(0, -1), 'create')) === true;
    contents.mentions.push(...found.map((mention) => (isMade ? { ...mention, mayMake: true } : mention)));
    if (found.length > 0) return;
    if (typeof value === 'string') {
      const label = (keys.at(-1) === 'value' && stringAt(data, ...path.slice(0, -1), 'name')) || keys.at(-1) || '';
      if (NAME.test(value)) contents.words.add(value);
      contents.mentions.push(...addressesIn(value, path, label, owner.namespace));
    }
    if (!isMap(value)) return;
    const isRoute = owner.kind ? owner.kind === 'HTTPRoute' : value.enabled === true || keys[0] === 'route';
    if (isRoute && value.hostnames) contents.hostClaims.push(...hostClaimsOf(value, path, owner.namespace));
    const inner = path.length > 0 && value.apiVersion && stringAt(value, 'metadata', 'name') && stringAt(value, 'kind');
    // What an object holds of another, such as a patch or a policy's template, is for another place.
    if (inner && kind !== undefined) return;
    if (inner) contents.manifests.push({ path, data: value });
    const next = inner ? ownerOf(inner, stringAt(value, 'metadata', 'namespace') ?? namespace) : owner;
    for (const [key, child] of Object.entries(value)) {
      if (isMap(child) && NAME.test(key)) contents.keys.add(key);
      visit(child, [...path, key], [...keys, key], next);
    }
  }
  visit(data, [], [], ownerOf(kind, namespace));
  return contents;
}

interface Owner {
  kind?: string;
  namespace?: string;
}

function ownerOf(qualified: string | undefined, namespace: string | undefined): Owner {
  const kind = qualified && bareKind(qualified);
  return { kind, namespace: (kind && isClusterWide(kind)) || isUnknown(namespace) ? undefined : namespace };
}

function fieldAt(keys: readonly string[], value: Value, kind: string | undefined): NamingField | undefined {
  const last = keys.at(-1) ?? '';
  const field = FIELDS.get(last)?.find(
    (each) =>
      (each.in?.includes(kind ?? '') ?? true) &&
      each.at.every((key, index) => key === '*' || key === keys.at(index - each.at.length)),
  );
  if (field || !isMap(value)) return field;
  const isSelector = 'key' in value && Object.keys(value).every((key) => SELECTOR_KEYS.includes(key));
  return isSelector || /Secret(Key)?Ref$/.test(last) ? KEY_SELECTOR : undefined;
}

function mentionsAt(value: Value, path: Path, field: NamingField, own: string | undefined): Mention[] {
  const { names, form, mayMake, isHarmless, isAwaited } = field;
  const [kind, name] = isMap(value) ? [stringAt(value, 'kind') ?? names, value.name] : [names, value];
  if (!kind || typeof name !== 'string' || isUnknown(kind) || isUnknown(name)) return [];
  const common = {
    kind,
    path,
    mayMake,
    isHarmless,
    isAwaited,
    namespace: isClusterWide(kind) || isAwaited ? undefined : own,
  };
  if (form) return [...name.matchAll(IN_LIST[form])].map((match) => ({ ...common, ...inList(match, common, form) }));
  if (!NAME.test(name)) return [];
  if (!isMap(value)) return [{ ...common, name }];
  const namespace = isClusterWide(kind) ? undefined : stringAt(value, 'namespace');
  if (isUnknown(namespace)) return [];
  const keyField = kind === 'Gateway' ? 'sectionName' : 'key';
  const { [keyField]: key, port } = value;
  return [
    {
      ...common,
      name,
      path: [...path, 'name'],
      ...(namespace && { namespace, namespaceAt: [...path, 'namespace'] }),
      key: typeof key === 'string' && !isUnknown(key) ? { path: [...path, keyField], value: key } : undefined,
      port: typeof port === 'number' ? { path: [...path, 'port'], value: port } : undefined,
      orKind: field === KEY_SELECTOR ? 'ConfigMap' : undefined,
    },
  ];
}

function inList(
  match: RegExpExecArray,
  { path, namespace: own }: Pick<Mention, 'path' | 'namespace'>,
  form: NonNullable<NamingField['form']>,
): Pick<Mention, 'name' | 'namespace' | 'namespaceAt' | 'inString' | 'isJoined'> {
  const { name = '', namespace } = match.groups!;
  const text = match[0].trim();
  const start = namespace ? namespace.length + 1 : 0;
  const inString = {
    text,
    name: { start, end: start + name.length },
    namespace: namespace ? { start: 0, end: namespace.length } : undefined,
  };
  if (form === 'provider') return { name, namespace: undefined, inString, isJoined: true };
  return { name, namespace: namespace ?? own, namespaceAt: namespace ? path : undefined, inString };
}
