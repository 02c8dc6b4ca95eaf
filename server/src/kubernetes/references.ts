// The fields in which one object names another. Each becomes an edge of the graph.
import { at, select, stringAt, type Path, type Value } from '../data';
import { facts } from '../ecosystem/all';
import { CLUSTER_SCOPED_KINDS, POD_KINDS, podSpecPath, qualifiedKind, ROUTE_KINDS } from './kinds';

export type Relation = 'names' | 'selects' | 'mounts' | 'routes to';

/** A dotted pattern, the kind that it names, where the keys that it asks for stand beside it, and what it does with it. */
type ReferencePattern = readonly [pattern: string, kind: string, keys?: string, relation?: Relation];

/** The field's sibling `kind` says what it names. */
const BY_KIND_FIELD = '';

const CONTAINER: ReferencePattern[] = [
  ['env.*.valueFrom.configMapKeyRef.name', 'ConfigMap', 'key'],
  ['env.*.valueFrom.secretKeyRef.name', 'Secret', 'key'],
  ['envFrom.*.configMapRef.name', 'ConfigMap'],
  ['envFrom.*.secretRef.name', 'Secret'],
];

const under = (prefix: string, fields: ReferencePattern[]): ReferencePattern[] =>
  fields.map(([pattern, ...rest]) => [`${prefix}.${pattern}`, ...rest]);

const related = (relation: Relation, fields: ReferencePattern[]): ReferencePattern[] =>
  fields.map(([pattern, kind, keys]) => [pattern, kind, keys, relation]);

const CLAIM: ReferencePattern[] = [
  ['spec.storageClassName', 'StorageClass'],
  ['spec.volumeName', 'PersistentVolume'],
  ['spec.dataSource.name', BY_KIND_FIELD],
  ['spec.dataSourceRef.name', BY_KIND_FIELD],
];

const POD: ReferencePattern[] = [
  ...under('containers.*', CONTAINER),
  ...under('initContainers.*', CONTAINER),
  ...under(
    'volumes.*',
    related('mounts', [
      ['configMap.name', 'ConfigMap', 'items.*.key'],
      ['secret.secretName', 'Secret', 'items.*.key'],
      ['projected.sources.*.configMap.name', 'ConfigMap', 'items.*.key'],
      ['projected.sources.*.secret.name', 'Secret', 'items.*.key'],
      ['persistentVolumeClaim.claimName', 'PersistentVolumeClaim'],
    ]),
  ),
  ...under('volumes.*', [
    ['csi.nodePublishSecretRef.name', 'Secret'],
    ['azureFile.secretName', 'Secret'],
    ['*.secretRef.name', 'Secret'],
    ...under('ephemeral.volumeClaimTemplate', CLAIM),
  ]),
  ['imagePullSecrets.*.name', 'Secret'],
  ['serviceAccountName', 'ServiceAccount'],
  ['serviceAccount', 'ServiceAccount'],
];

const BACKEND: ReferencePattern[] = related('routes to', [
  ['service.name', 'Service'],
  ['serviceName', 'Service'],
]);
const BINDING: ReferencePattern[] = [
  ['subjects.*.name', BY_KIND_FIELD],
  ['roleRef.name', BY_KIND_FIELD],
];
const ROUTE: ReferencePattern[] = [
  ['spec.parentRefs.*.name', 'Gateway'],
  ...related('routes to', [['spec.rules.*.backendRefs.*.name', 'Service']]),
];
const SCALER: ReferencePattern[] = [['spec.scaleTargetRef.name', 'Deployment']];
const WEBHOOKS: ReferencePattern[] = related('routes to', [['webhooks.*.clientConfig.service.name', 'Service']]);
const CSI_SECRETS = ['controllerPublish', 'controllerExpand', 'nodeStage', 'nodePublish', 'nodeExpand'];

const FLUX_KUSTOMIZATION = 'Kustomization.kustomize.toolkit.fluxcd.io';

const OWN_FIELDS: Record<string, ReferencePattern[]> = {
  PersistentVolumeClaim: CLAIM,
  PersistentVolume: [
    ['spec.storageClassName', 'StorageClass'],
    ['spec.claimRef.name', 'PersistentVolumeClaim'],
    ['spec.*.secretRef.name', 'Secret'],
    ...CSI_SECRETS.map((step): ReferencePattern => [`spec.csi.${step}SecretRef.name`, 'Secret']),
  ],
  StatefulSet: [['spec.serviceName', 'Service'], ...under('spec.volumeClaimTemplates.*', CLAIM)],
  Ingress: [
    ['spec.tls.*.secretName', 'Secret'],
    ...['spec.rules.*.http.paths.*.backend', 'spec.defaultBackend', 'spec.backend'].flatMap((prefix) =>
      under(prefix, BACKEND),
    ),
  ],
  ...Object.fromEntries(ROUTE_KINDS.map((kind) => [kind, ROUTE])),
  Gateway: [['spec.listeners.*.tls.certificateRefs.*.name', 'Secret']],
  ServiceAccount: [
    ['secrets.*.name', 'Secret'],
    ['imagePullSecrets.*.name', 'Secret'],
  ],
  RoleBinding: BINDING,
  ClusterRoleBinding: BINDING,
  HorizontalPodAutoscaler: SCALER,
  ...Object.fromEntries(facts((product) => product.scalers).map(({ kind }) => [kind, SCALER])),
  VerticalPodAutoscaler: [['spec.targetRef.name', BY_KIND_FIELD]],
  'HelmRelease.helm.toolkit.fluxcd.io': [['spec.valuesFrom.*.name', BY_KIND_FIELD]],
  [FLUX_KUSTOMIZATION]: [['spec.postBuild.substituteFrom.*.name', BY_KIND_FIELD]],
  MutatingWebhookConfiguration: WEBHOOKS,
  ValidatingWebhookConfiguration: WEBHOOKS,
  APIService: related('routes to', [['spec.service.name', 'Service']]),
};

const KINDS = [...new Set([...POD_KINDS, ...Object.keys(OWN_FIELDS)])];

/** For the reference rules. What Flux substitutes from has rules of its own, which know where Flux looks. */
export const REFERRING_KINDS: readonly string[] = KINDS.filter((kind) => kind !== FLUX_KUSTOMIZATION);

const FIELDS = new Map(
  KINDS.map((kind) => [
    kind,
    [...(POD_KINDS.includes(kind) ? under(podSpecPath(kind).join('.'), POD) : []), ...(OWN_FIELDS[kind] ?? [])],
  ]),
);

export interface Reference {
  relation: Relation;
  path: Path;
  kind: string;
  name: string;
  /** Undefined if it may be any. */
  namespace?: string;
  optional: boolean;
  keys: { path: Path; key: string }[];
}

function kindIn(holder: Value | undefined): string | undefined {
  const kind = stringAt(holder, 'kind');
  const group = stringAt(holder, 'group');
  // `core` is a common spelling of the empty group.
  const apiVersion = group && group !== 'core' ? `${group}/` : stringAt(holder, 'apiVersion');
  return kind && qualifiedKind(apiVersion ?? '', kind);
}

export interface Referrer {
  kind: string;
  namespace?: string;
  data: Value;
}

/** Several rules and indexes ask about each object. */
const known = new WeakMap<Referrer, readonly Reference[]>();

export function referencesIn(object: Referrer): readonly Reference[] {
  let references = known.get(object);
  if (!references) known.set(object, (references = readReferences(object)));
  return references;
}

function readReferences(object: Referrer): Reference[] {
  const { data } = object;
  return (FIELDS.get(object.kind) ?? []).flatMap(([pattern, usualKind, keys, relation = 'names']) =>
    select(data, pattern).flatMap(({ path, value: name }) => {
      const holder = at(data, ...path.slice(0, -1));
      const isPlainName = path.at(-1) === 'name';
      const kind = (isPlainName && kindIn(holder)) || usualKind;
      if (typeof name !== 'string' || !name || !kind) return [];
      const namespace =
        CLUSTER_SCOPED_KINDS.has(kind) || kind === 'ClusterRole'
          ? undefined
          : (isPlainName && stringAt(holder, 'namespace')) || object.namespace;
      const asked = keys ? select(data, keys, path.slice(0, -1)) : [];
      return {
        relation,
        path,
        kind,
        name,
        namespace,
        optional: at(holder, 'optional') === true,
        keys: asked.flatMap(({ path, value: key }) => (typeof key === 'string' ? { path, key } : [])),
      };
    }),
  );
}
