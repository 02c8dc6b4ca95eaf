// The workloads that a selector picks. Tenants and environments repeat selectors, so each is worked out once.
import { at, listAt, mapAt, type Value } from '../data';
import { matchesSelector } from '../kubernetes/selectors';
import { mayShareNamespace, type KubeObject } from '../model/object';
import type { Scope } from '../model/scope';
import { EVERY_POD, labelKeys, podLabels, podsByLabel } from './pods';

export class Selected {
  private byFolder?: Map<string, KubeObject[]>;

  constructor(readonly all: readonly KubeObject[]) {}

  beside({ origin }: KubeObject): readonly KubeObject[] {
    if (!this.byFolder) {
      this.byFolder = new Map();
      for (const object of this.all) {
        const group = this.byFolder.get(object.origin.folder) ?? [];
        this.byFolder.set(object.origin.folder, group);
        group.push(object);
      }
    }
    return this.byFolder.get(origin.folder) ?? [];
  }
}

/** Index keys, one of which every pod has that the selector's first `In` matches. */
export function listedKeys(selector: Value | undefined): string[] | undefined {
  const expression = listAt(selector, 'matchExpressions').find((each) => at(each, 'operator') === 'In');
  if (!expression) return undefined;
  return [...new Set(listAt(expression, 'values').map((value) => `${String(at(expression, 'key'))}=${String(value)}`))];
}

function selection(scope: Scope, key: string): Selected {
  const { selector, namespace } = JSON.parse(key) as { selector?: Value; namespace?: string };
  const keys = labelKeys(mapAt(selector, 'matchLabels'));
  const candidates =
    keys.length > 0 || selector == null
      ? scope.rarest(podsByLabel, keys)
      : (listedKeys(selector) ?? [EVERY_POD]).flatMap((each) => scope.find(podsByLabel, each));
  return new Selected(
    candidates.filter(
      (object) => mayShareNamespace(object.namespace, namespace) && matchesSelector(selector, podLabels(object)),
    ),
  );
}

/** The pods and workloads whose pods a LabelSelector picks. */
export function selectedWorkloads(scope: Scope, selector: Value | undefined, namespace: string | undefined): Selected {
  return scope.derive(selection, JSON.stringify({ selector, namespace }));
}
