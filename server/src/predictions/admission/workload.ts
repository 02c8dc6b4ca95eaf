// An object that makes pods, with the pod that it would make.
import { at, listAt, mapAt, stringAt, type Path, type ValueMap } from '../../data';
import { admittedSpec } from '../../kubernetes/admission/new-pod';
import type { RunningPod } from '../../kubernetes/disruption/running-pod';
import { POD_KINDS, podPath, podSpecPath } from '../../kubernetes/kinds';
import { unselecting, untolerated } from '../../kubernetes/scheduling/node-selectors';
import type { KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';
import { extentOf } from '../api/extent';
import { fewestReplicas } from '../availability/workloads';
import { perCheck } from '../../model/caching';
import { ownPods, rollsOut } from './own-pods';
import { LIMIT_RANGE, policiesOver, priorityClassOf } from './surroundings';

export const WORKLOAD_KINDS = POD_KINDS.filter((kind) => kind !== 'PodTemplate');

/** What `workloadOf` reads of a cluster. */
export const WORKLOAD_NEEDS = ['Node', 'Pod', LIMIT_RANGE, 'PriorityClass', 'RuntimeClass'] as const;

export interface Workload {
  object: KubeObject;
  /** The one that it names, or else the one in which it runs. */
  namespace?: string;
  specPath: Path;
  written: ValueMap;
  /** After defaults and admission. */
  spec: ValueMap;
  limitRanges: KubeObject[];
  /** How many pods it needs at once. A Job can take turns, so it needs one. */
  replicas: number;
  /** Its pods in the cluster, Pending ones too. */
  own: RunningPod[];
  /** Those pods are replaced. */
  rollsOut: boolean;
}

const MOST_REPLICAS = 5000;

export const runsOnce = ({ kind }: KubeObject): boolean => kind === 'Job' || kind === 'CronJob';

function replicasOf(object: KubeObject, spec: ValueMap, scope: Scope): number {
  const { kind, data, origin } = object;
  if (runsOnce(object)) return at(data, 'spec', 'suspend') === true || at(data, 'spec', 'parallelism') === 0 ? 0 : 1;
  if (kind === 'DaemonSet') {
    const nodes = scope.all('Node').filter((node) => node.origin.type === 'live');
    const wanted = nodes.filter(
      ({ name = '', data: node }) =>
        !unselecting(spec, { name, labels: mapAt(node, 'metadata', 'labels') ?? {} }) &&
        !untolerated(spec, listAt(node, 'spec', 'taints')),
    );
    return nodes.length > 0 ? wanted.length : 1;
  }
  const count = origin.type === 'live' ? at(data, 'spec', 'replicas') : fewestReplicas(object, scope)?.count;
  return typeof count === 'number' ? Math.min(Math.max(Math.trunc(count), 0), MOST_REPLICAS) : 1;
}

/** Undefined for a patch, a template, and what a controller has made. */
export const workloadOf = perCheck((object, scope: Scope): Workload | undefined => {
  const { kind, data, origin } = object;
  const specPath = podSpecPath(kind);
  const written = mapAt(data, ...specPath);
  const isJudged = origin.type === 'live' || (extentOf(object) === 'whole' && !at(data, 'metadata', 'ownerReferences'));
  if (!isJudged || !written || listAt(written, 'containers').length === 0) return undefined;
  const own = ownPods(object, scope);
  const namespace = object.namespace ?? own[0]?.namespace;
  const limitRanges = policiesOver(LIMIT_RANGE, object, namespace, scope);
  const runtimeClass = stringAt(written, 'runtimeClassName');
  const spec = admittedSpec(written, {
    limitRanges: limitRanges.map((range) => range.data),
    runtimeClass: runtimeClass ? scope.named('RuntimeClass', runtimeClass)[0]?.data : undefined,
    priorityClass: priorityClassOf(stringAt(written, 'priorityClassName'), scope)?.data,
    isDaemon: kind === 'DaemonSet',
  });
  const replicas = replicasOf(object, spec, scope);
  return {
    object,
    namespace,
    specPath,
    written,
    spec,
    limitRanges,
    replicas,
    own,
    rollsOut: rollsOut(object, spec, own, scope),
  };
});

export function podMetadata({ kind, data }: KubeObject): ValueMap {
  return mapAt(data, ...podPath(kind), 'metadata') ?? {};
}

/** Where a finding about its number of pods stands. */
export function replicasPath({ data }: KubeObject): Path {
  return at(data, 'spec', 'replicas') === undefined ? ['metadata', 'name'] : ['spec', 'replicas'];
}

/** How a refusal by admission shows. */
export function refused({ kind }: KubeObject): string {
  return kind === 'Pod' ? 'This pod is refused' : 'This is applied, but no pod is created';
}
