import { at, hasUnknown, stringAt, type Path } from '../../data';
import { facts } from '../../ecosystem/all';
import { DEPLOYMENT_LIKE_KINDS } from '../../kubernetes/kinds';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import { selectedWorkloads } from '../selected';
import type { Index, Scope } from '../../model/scope';

export const BUDGET = 'PodDisruptionBudget';
export const REPLICATED_KINDS = [
  'Deployment',
  'StatefulSet',
  'ReplicaSet',
  'ReplicationController',
  ...DEPLOYMENT_LIKE_KINDS,
];

export const HPA = 'HorizontalPodAutoscaler';
const SCALERS = [{ kind: HPA, minReplicas: 'minReplicas' }, ...facts((product) => product.scalers)];

const scalersByTarget: Index = {
  kinds: SCALERS.map(({ kind }) => kind),
  keys: ({ data }) => [stringAt(data, 'spec', 'scaleTargetRef', 'name') ?? ''],
};

/** The fewest replicas that a workload runs, and the field that decides it. */
export interface Replicas {
  count: number;
  object: KubeObject;
  path: Path;
}

export function fewestReplicas(workload: KubeObject, scope: Scope): Replicas | undefined {
  if (workload.printed) return undefined;
  if (workload.kind === 'Pod') return { count: 1, object: workload, path: ['metadata', 'name'] };
  if (!REPLICATED_KINDS.includes(workload.kind) || scope.templates(HPA, { folder: workload.origin.folder }).length > 0)
    return undefined;
  const scalers = scope
    .find(scalersByTarget, workload.name ?? '')
    .filter(
      ({ data, namespace }) =>
        (at(data, 'spec', 'scaleTargetRef', 'kind') ?? 'Deployment') === workload.data.kind &&
        mayShareNamespace(namespace, workload.namespace),
    );
  const deciders = scalers.length > 0 ? nearest(scalers, workload) : [workload];
  const options = deciders.map((object) => {
    const path = ['spec', SCALERS.find(({ kind }) => kind === object.kind)?.minReplicas ?? 'replicas'];
    return { count: at(object.data, ...path) ?? 1, object, path };
  });
  return options.every((option): option is typeof option & { count: number } => typeof option.count === 'number')
    ? options.sort((a, b) => b.count - a.count)[0]
    : undefined;
}

/** Those in the same folder, if there are any. The others are then another environment's. */
export function nearest(objects: readonly KubeObject[], to: KubeObject): readonly KubeObject[] {
  const beside = objects.filter(({ origin }) => origin.folder === to.origin.folder);
  return beside.length > 0 ? beside : objects;
}

/** The workloads whose pods a budget counts. In a dump, their ReplicaSets and pods do not count again. */
export function workloadsUnder(budget: KubeObject, scope: Scope): readonly KubeObject[] {
  const selector = at(budget.data, 'spec', 'selector');
  const selectsNone = budget.data.apiVersion === 'policy/v1beta1' && JSON.stringify(selector) === '{}';
  if (hasUnknown(selector) || selectsNone) return [];
  const selected = selectedWorkloads(scope, selector, budget.namespace);
  const isCounted = ({ data, kind, printed }: KubeObject): boolean =>
    !printed && kind !== 'PodTemplate' && !at(data, 'metadata', 'ownerReferences');
  const beside = selected.beside(budget).filter(isCounted);
  return beside.length > 0 ? beside : selected.all.filter(isCounted);
}
