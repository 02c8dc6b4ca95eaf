// The fields that a transformer writes.
import type { Identity } from '../../model/identity';
import { childOf, type Traced } from '../../provenance/traced';
import { itemsOf, setting, textOf, valueOf, type Written } from '../../provenance/written';

export interface FieldSpec {
  /** Any kind, if empty. */
  kinds: string[];
  path: string[];
  create: boolean;
}

const spec = (path: string, kinds = '', create = true): FieldSpec => ({
  kinds: kinds.split(' ').filter(Boolean),
  path: path.split(/(?<!\\)\//).map((step) => step.replace('\\/', '/').replace('[]', '')),
  create,
});

const WORKLOADS = 'Deployment ReplicaSet DaemonSet StatefulSet';
const inTemplates = (field: string): FieldSpec[] => [
  spec(`spec/template/metadata/${field}`, `${WORKLOADS} ReplicationController Job`),
  spec(`spec/jobTemplate/metadata/${field}`, 'CronJob'),
  spec(`spec/jobTemplate/spec/template/metadata/${field}`, 'CronJob'),
];
const inPods = (path: string): FieldSpec =>
  spec(`spec/template/spec/${path}/labelSelector/matchLabels`, 'Deployment StatefulSet', false);

export const ANNOTATIONS = [spec('metadata/annotations'), ...inTemplates('annotations')];
export const OWN_LABELS = [spec('metadata/labels')];
export const TEMPLATE_LABELS = [
  ...OWN_LABELS,
  ...inTemplates('labels'),
  spec('spec/volumeClaimTemplates/metadata/labels', 'StatefulSet'),
];
export const ALL_LABELS = [
  ...TEMPLATE_LABELS,
  spec('spec/selector', 'Service ReplicationController'),
  spec('spec/selector/matchLabels', WORKLOADS),
  spec('spec/selector/matchLabels', 'Job PodDisruptionBudget', false),
  spec('spec/jobTemplate/spec/selector/matchLabels', 'CronJob', false),
  ...['', 'ingress/from/', 'egress/to/'].map((peers) =>
    spec(`spec/${peers}podSelector/matchLabels`, 'NetworkPolicy', false),
  ),
  ...['podAffinity', 'podAntiAffinity'].flatMap((affinity) => [
    inPods(`affinity/${affinity}/requiredDuringSchedulingIgnoredDuringExecution`),
    inPods(`affinity/${affinity}/preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm`),
  ]),
  inPods('topologySpreadConstraints'),
];
export const REPLICAS = [spec('spec/replicas', 'Deployment ReplicaSet StatefulSet ReplicationController')];

export function specsIn(parent: Written, key: string): FieldSpec[] {
  return itemsOf(parent, key).map((item) =>
    spec(textOf(item, 'path'), textOf(item, 'kind'), valueOf(setting(item, 'create')) === true),
  );
}

export const specsFor = (specs: readonly FieldSpec[], { kind }: Identity): FieldSpec[] =>
  specs.filter(({ kinds }) => kinds.length === 0 || kinds.includes(kind));

/** The fields that a spec leads to, through any lists. Those that it makes are empty. */
export function reach(node: Traced, { path, create }: Omit<FieldSpec, 'kinds'>, from: Written): Traced[] {
  const [step, ...rest] = path;
  if (step === undefined) return [node];
  if (Array.isArray(node.content)) return node.content.flatMap((item) => reach(item, { path, create }, from));
  if (create) node.content ??= new Map();
  if (create && node.content instanceof Map && !node.content.has(step)) node.content.set(step, { from, content: null });
  const child = childOf(node, step);
  return child ? reach(child, { path: rest, create }, from) : [];
}
