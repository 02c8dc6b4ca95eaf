import { at, hasUnknown, mapAt, type Value } from '../../../data';
import { facts } from '../../../ecosystem/all';
import { matchesSelector } from '../../../kubernetes/selectors';
import { mayShareNamespace, type KubeObject } from '../../../model/object';
import type { Index, Scope } from '../../../model/scope';
import { withoutAlternatives } from '../../../graph/deployed';
import { podPorts } from '../../ports';
import { podLabels, selectorKey, selectorKeysFor } from '../../../predictions/pods';
import { selectedWorkloads } from '../../../predictions/selected';

const ANY_POD = '';

const bySelector: Index = {
  kinds: ['NetworkPolicy'],
  keys: ({ data }) => {
    const labels = mapAt(data, 'spec', 'podSelector', 'matchLabels');
    return [hasUnknown(labels) ? ANY_POD : selectorKey(labels)];
  },
};

/** Policies add up, so these are all of the workspace that may select a workload's pods, besides `policy`'s alternatives. */
export function policiesOver(workload: KubeObject, policy: KubeObject, scope: Scope): KubeObject[] {
  const labels = podLabels(workload);
  const found = selectorKeysFor(labels)
    .flatMap((key) => scope.inWorkspace(bySelector, key))
    .filter((other) => {
      const selector = at(other.data, 'spec', 'podSelector') ?? {};
      return (
        !isOwnTemplate(other, policy) &&
        mayShareNamespace(other.namespace, workload.namespace ?? policy.namespace) &&
        (hasUnknown(selector) || matchesSelector(selector, labels))
      );
    });
  return withoutAlternatives(policy, found, scope);
}

/** A chart's templates would seem to allow all that any choice of values does. */
function isOwnTemplate(other: KubeObject, policy: KubeObject): boolean {
  return other.partial && policy.origin.type === 'render' && (other.name === policy.name || hasUnknown(other.name));
}

export interface Selection {
  workloads: readonly KubeObject[];
  /** The numbers and names of their ports. */
  ports: ReadonlySet<Value | undefined>;
}

function selection(scope: Scope, key: string): Selection {
  const { selector, namespace, folder } = JSON.parse(key) as { selector: Value; namespace?: string; folder: string };
  const workloads = selectedWorkloads(scope, selector, namespace).all.filter(
    ({ origin, namespace: own }) =>
      origin.type !== 'live' && (origin.folder === folder || (namespace && own === namespace)),
  );
  return { workloads, ports: new Set(workloads.flatMap(podPorts).flatMap(({ number, name }) => [number, name])) };
}

/** What one of a policy's pod selectors picks, beside it or in the very namespace. Policies often share wide ones. */
export function selectedBy(
  { origin }: KubeObject,
  selector: Value | undefined,
  namespace: string | undefined,
  scope: Scope,
): Selection {
  return scope.derive(selection, JSON.stringify({ selector: selector ?? {}, namespace, folder: origin.folder }));
}

const foreign: Index = {
  kinds: [...facts((product) => product.networkPolicyKinds), 'AdminNetworkPolicy', 'ClusterNetworkPolicy'],
  keys: ({ data }) => ['ingress', 'egress'].filter((direction) => at(data, 'spec', direction) || at(data, 'specs')),
};

/** Whether a network plugin's own kind of policy may allow more in a direction. */
export function hasForeignRules({ namespace }: KubeObject, direction: 'ingress' | 'egress', scope: Scope): boolean {
  return scope.inWorkspace(foreign, direction).some((other) => mayShareNamespace(other.namespace, namespace));
}
