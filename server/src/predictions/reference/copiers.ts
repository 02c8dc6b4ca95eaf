// The controllers that copy an object to other namespaces, or make one in many.
import { isUnknown, mapAt, select, stringAt, type Value } from '../../data';
import { matchesRegex } from '../../kubernetes/api/custom/regex';

interface Copier {
  /** The annotation that has an object copied. */
  key: string;
  /** The value that it must have. */
  value?: string;
  /** The annotations that limit the copies to some namespaces, as regular expressions with commas between. */
  limits?: string[];
  /** The annotations that add namespaces by their labels. */
  selectors?: string[];
}

const REFLECTOR = 'reflector.v1.k8s.emberstack.com';
const REPLICATOR = 'replicator.v1.mittwald.de';

const COPIERS: Copier[] = [
  // emberstack/kubernetes-reflector. Its first releases read the second form on a Certificate.
  ...['reflection', 'secret-reflection'].map((stem) => ({
    key: `${REFLECTOR}/${stem}-auto-enabled`,
    value: 'true',
    limits: [`${REFLECTOR}/${stem}-allowed-namespaces`, `${REFLECTOR}/${stem}-auto-namespaces`],
    selectors: [`${REFLECTOR}/${stem}-allowed-namespaces-selector`, `${REFLECTOR}/${stem}-auto-namespaces-selector`],
  })),
  // mittwald/kubernetes-replicator
  { key: `${REPLICATOR}/replicate-to`, limits: [`${REPLICATOR}/replicate-to`] },
  { key: `${REPLICATOR}/replicate-to-matching` },
  // Config Syncer, formerly kubed
  { key: 'kubed.appscode.com/sync' },
  // olli-ai/k8s-replicator
  { key: 'k8s-replicator/replicate-to' },
  { key: 'k8s-replicator/replicate-to-namespaces' },
  // Replizieren
  { key: 'replizieren.dev/replicate' },
  { key: 'replizieren.dev/replicate-all', value: 'true' },
  // Synator
  { key: 'synator/sync', value: 'yes' },
];

/** Those of an object, and those that a Certificate, SealedSecret, ExternalSecret or VaultStaticSecret gives its Secret. */
const ANNOTATED = [
  ['metadata'],
  ['spec', 'secretTemplate'],
  ['spec', 'template', 'metadata'],
  ['spec', 'target', 'template', 'metadata'],
  ['spec', 'destination'],
];

/** Whether an object's annotations may have it, or the Secret that it makes, copied to a namespace. */
export function mayBeCopiedTo(data: Value | undefined, namespace: string | undefined): boolean {
  return ANNOTATED.some((path) => {
    const annotations = mapAt(data, ...path, 'annotations') ?? {};
    return COPIERS.some(({ key, value, limits = [], selectors = [] }) => {
      const written = annotations[key];
      if (written === undefined || (value && !isUnknown(written) && String(written).toLowerCase() !== value))
        return false;
      return (
        selectors.some((selector) => annotations[selector]) ||
        limits.every((limit) => mayList(String(annotations[limit] ?? ''), namespace))
      );
    });
  });
}

function mayList(list: string, namespace: string | undefined): boolean {
  if (!list.trim() || namespace === undefined || isUnknown(list)) return true;
  return list.split(',').some((pattern) => matchesRegex(`^(?:${pattern.trim()})$`, namespace) ?? true);
}

const nameOf = (data: Value | undefined): string | undefined => stringAt(data, 'metadata', 'name');

function generatedBy(data: Value | undefined): string[] {
  return select(data, 'spec.rules.*.generate').flatMap(({ value }) => [
    `${stringAt(value, 'kind')} ${isUnknown(stringAt(value, 'name')) ? ANY_NAME : stringAt(value, 'name')}`,
    ...select(value, 'cloneList.kinds.*').map((kind) => `${String(kind.value).split('/').at(-1)} ${ANY_NAME}`),
  ]);
}

/** Stands for the names of the objects that a policy picks while it runs. */
export const ANY_NAME = '*';

/** For each kind that makes objects in namespaces which cannot be told, what it makes, as `KIND NAME`. */
export const SPREADERS: Record<string, (data: Value | undefined) => string[]> = {
  'ClusterExternalSecret.external-secrets.io': (data) => [
    `Secret ${stringAt(data, 'spec', 'externalSecretSpec', 'target', 'name') ?? stringAt(data, 'spec', 'externalSecretName') ?? nameOf(data)}`,
  ],
  'ClusterSecret.clustersecret.io': (data) => [`Secret ${nameOf(data)}`],
  'SecretImport.secretgen.carvel.dev': (data) => [`Secret ${nameOf(data)}`],
  'Bundle.trust.cert-manager.io': (data) => [`ConfigMap ${nameOf(data)}`, `Secret ${nameOf(data)}`],
  'ClusterPolicy.kyverno.io': generatedBy,
};
