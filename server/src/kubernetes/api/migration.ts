// What must change in an object, besides `apiVersion`, to keep its meaning in a later version of its API.
import { at, hasUnknown, isMap, mapAt, select, type Path, type Value, type ValueMap } from '../../data';

/** A field to write, to give another key, or, with neither, to remove. */
export interface Change {
  path: Path;
  value?: Value;
  key?: string;
}

export interface Migration {
  changes: Change[];
  /** Where the later version behaves otherwise, or the author has a choice. */
  caveat?: string;
}

/** Undefined if it takes a person. */
type Migrate = (data: ValueMap, from: string, to: string) => Migration | undefined;

const same: Migrate = () => ({ changes: [] });
const pathTo = (dotted: string): Path => dotted.split('.');

function withDefault(data: Value, path: Path, value: Value): Change[] {
  return at(data, ...path) == null ? [{ path, value }] : [];
}

function without(data: Value, ...patterns: string[]): Change[] {
  return patterns.flatMap((pattern) => select(data, pattern)).map(({ path }) => ({ path }));
}

const workload: Migrate = (data, from) => {
  const labels = mapAt(data, 'spec', 'template', 'metadata', 'labels');
  if (at(data, 'spec', 'selector') == null && (!labels || hasUnknown(labels))) return undefined;
  const changes = [
    ...withDefault(data, pathTo('spec.selector'), { matchLabels: labels ?? {} }),
    ...without(data, 'spec.rollbackTo', 'spec.templateGeneration'),
  ];
  if (from === 'apps/v1beta2' || data.kind === 'ReplicaSet') return { changes };
  if (data.kind === 'Deployment') return { changes, caveat: 'the defaults for rollouts and their history differ' };
  return { changes: [...changes, ...withDefault(data, pathTo('spec.updateStrategy.type'), 'OnDelete')] };
};

export function backendChanges(backend: Value, path: Path): Change[] {
  const { serviceName: name, servicePort: port } = isMap(backend) ? backend : ({} as ValueMap);
  if (name == null || port == null) return [];
  const service: Value = { name, port: /^\d+$/.test(String(port)) ? { number: Number(port) } : { name: port } };
  return [
    { path: [...path, 'service'], value: service },
    { path: [...path, 'serviceName'] },
    { path: [...path, 'servicePort'] },
  ];
}

const ingress: Migrate = (data, _, to) => {
  if (to.endsWith('beta1')) return { changes: [] };
  const paths = select(data, 'spec.rules.*.http.paths.*');
  const fallback = select(data, 'spec.backend');
  const backends = [...fallback, ...select(data, 'spec.rules.*.http.paths.*.backend')];
  // A port that is filled in later may be a name or a number.
  if (backends.some(({ value }) => hasUnknown(at(value, 'servicePort')))) return undefined;
  return {
    changes: [
      ...paths.flatMap(({ path }) => withDefault(data, [...path, 'pathType'], 'ImplementationSpecific')),
      ...backends.flatMap(({ value, path }) => backendChanges(value, path)),
      ...fallback.map(({ path }) => ({ path, key: 'defaultBackend' })),
    ],
  };
};

const TARGETS = [
  ['targetAverageUtilization', 'Utilization', 'averageUtilization'],
  ['targetAverageValue', 'AverageValue', 'averageValue'],
  ['averageValue', 'AverageValue', 'averageValue'],
  ['targetValue', 'Value', 'value'],
] as const;

function metricSource(type: string, old: ValueMap): ValueMap {
  const { name, container, metricName, target: describedObject } = old;
  const selector = old.selector ?? old.metricSelector;
  const [from, targetType, key] = TARGETS.find(([field]) => old[field] != null) ?? [];
  const fields = {
    name,
    container,
    describedObject: type === 'object' ? describedObject : undefined,
    metric: metricName && { name: metricName, ...(selector ? { selector } : {}) },
    target: from && { type: targetType, [key!]: old[from] },
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null)) as ValueMap;
}

const autoscaler: Migrate = (data, from, to) => {
  if (to === 'autoscaling/v1' || to === 'autoscaling/v2beta1') return undefined;
  if (from !== 'autoscaling/v2beta1') return { changes: [] };
  const changes = select(data, 'spec.metrics.*.*').flatMap(({ path, value }) =>
    isMap(value) ? { path, value: metricSource(String(path.at(-1)), value) } : [],
  );
  return { changes: [...changes, ...without(data, 'status')] };
};

/** An empty selector selects no pod in policy/v1beta1 and every pod in policy/v1, where no selector selects none. */
const budget: Migrate = (data) => {
  const selector = mapAt(data, 'spec', 'selector');
  const isEmpty = selector && Object.values(selector).every((part) => Object.keys(part ?? {}).length === 0);
  if (!isEmpty) return { changes: [] };
  return {
    changes: without(data, 'spec.selector'),
    caveat: 'the empty selector is removed, because it would select every pod',
  };
};

const WEBHOOK_DEFAULTS: ValueMap = {
  admissionReviewVersions: ['v1beta1'],
  failurePolicy: 'Ignore',
  matchPolicy: 'Exact',
  timeoutSeconds: 30,
};

const webhooks: Migrate = (data) => {
  const hooks = select(data, 'webhooks.*');
  // Only its author knows whether a webhook has side effects.
  if (!hooks.every(({ value }) => /^None/.test(String(at(value, 'sideEffects'))))) return undefined;
  const defaults = Object.entries(WEBHOOK_DEFAULTS);
  return {
    changes: hooks.flatMap(({ path }) => defaults.flatMap(([key, value]) => withDefault(data, [...path, key], value))),
  };
};

const priorityLevel: Migrate = (data, _, to) => {
  const shares = /beta[12]$/.test(to) ? [] : select(data, 'spec.limited.assuredConcurrencyShares');
  return { changes: shares.map(({ path }) => ({ path, key: 'nominalConcurrencyShares' })) };
};

const binding: Migrate = (data) => ({ changes: without(data, 'subjects.*.apiVersion') });

const UNCHANGED = `APIService CSIDriver CSINode CSIStorageCapacity ClusterRole ClusterTrustBundle ControllerRevision CronJob
  FlowSchema IPAddress IngressClass Lease NetworkPolicy PodSecurityPolicy PriorityClass Role ServiceCIDR StorageClass
  ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding VolumeAttachment VolumeAttributesClass`;

const MIGRATIONS = new Map<string, Migrate>([
  ...UNCHANGED.split(/\s+/).map((kind): [string, Migrate] => [kind, same]),
  ['ClusterRoleBinding', binding],
  ['DaemonSet', workload],
  ['Deployment', workload],
  ['HorizontalPodAutoscaler', autoscaler],
  ['Ingress', ingress],
  ['MutatingWebhookConfiguration', webhooks],
  ['PodDisruptionBudget', budget],
  ['PriorityLevelConfiguration', priorityLevel],
  ['ReplicaSet', workload],
  ['RoleBinding', binding],
  ['RuntimeClass', (_, from) => (from.includes('alpha') ? undefined : { changes: [] })],
  ['StatefulSet', workload],
  ['ValidatingWebhookConfiguration', webhooks],
]);

export function migrate(data: ValueMap, kind: string, from: string, to: string): Migration | undefined {
  return MIGRATIONS.get(kind)?.(data, from, to);
}
