import { at, mapAt } from '../../../data';
import { hasLabels, matchesSelector } from '../../../kubernetes/selectors';
import { mayShareNamespace, type KubeObject } from '../../../model/object';
import { labelKeys, podLabels } from '../../../predictions/pods';
import { listedKeys, selectedWorkloads } from '../../../predictions/selected';
import type { Index, Scope } from '../../../model/scope';
import { BUDGET } from '../../../predictions/availability/workloads';

const ANY_LABELS = '';

/** Under one of the labels that its selector needs, so that a pod's own labels find it. Again with its folder. */
const budgets: Index = {
  kinds: [BUDGET],
  keys({ data, origin }) {
    const selector = at(data, 'spec', 'selector');
    const label = labelKeys(mapAt(selector, 'matchLabels')).at(-1);
    const keys = label ? [label] : (listedKeys(selector) ?? [ANY_LABELS]);
    return keys.flatMap((key) => [key, `${origin.folder} ${key}`]);
  },
};
const balancers: Index = {
  kinds: ['Service'],
  keys: ({ data }) =>
    at(data, 'spec', 'type') === 'LoadBalancer' ? labelKeys(mapAt(data, 'spec', 'selector')).slice(-1) : [],
};

function candidates(index: Index, workload: KubeObject, scope: Scope, prefix = ''): KubeObject[] {
  return [ANY_LABELS, ...labelKeys(podLabels(workload))]
    .flatMap((key) => scope.find(index, prefix + key))
    .filter(({ namespace }) => mayShareNamespace(namespace, workload.namespace));
}

export function budgetsOver(workload: KubeObject, scope: Scope, folder?: string): KubeObject[] {
  return candidates(budgets, workload, scope, folder === undefined ? '' : `${folder} `).filter(({ data }) =>
    matchesSelector(at(data, 'spec', 'selector'), podLabels(workload)),
  );
}

/** A Service in another folder that has a backend beside it belongs to another environment. */
export function loadBalancersOver(workload: KubeObject, scope: Scope): KubeObject[] {
  return candidates(balancers, workload, scope).filter((service) => {
    const matchLabels = mapAt(service.data, 'spec', 'selector')!;
    if (!hasLabels(podLabels(workload), matchLabels)) return false;
    return (
      service.origin.folder === workload.origin.folder ||
      selectedWorkloads(scope, { matchLabels }, service.namespace).beside(service).length === 0
    );
  });
}
