import { hasUnknown, mapAt, type ValueMap } from '../../../data';
import { NAME_LABEL } from '../../../kubernetes/network/policies';
import type { KubeObject } from '../../../model/object';
import type { Scope } from '../../../model/scope';

export const namespacesNamed = (name: string, scope: Scope): KubeObject[] => [
  ...scope.inWorkspace('Namespace', name),
  ...scope.inCluster('Namespace', name),
];

/** Each set of labels that a namespace may have. Undefined if no whole Namespace says. */
export function labelsOfNamespace(name: string, scope: Scope): ValueMap[] | undefined {
  const found = namespacesNamed(name, scope);
  const labels = found.map(({ data }) => ({ ...mapAt(data, 'metadata', 'labels'), [NAME_LABEL]: name }));
  return found.every(({ partial }) => partial) || hasUnknown(labels) ? undefined : labels;
}
