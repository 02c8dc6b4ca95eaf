// The one place that decides which object a name stands for. The rules give it the objects of a scope. Navigation,
// which cannot wait for a render, gives it those that the files declare.
import type { Identity } from '../model/identity';
import { mayShareNamespace, type KubeObject } from '../model/object';
import type { Scope } from '../model/scope';
import { withoutAlternatives } from './deployed';

export interface Name {
  kind: string;
  name: string;
  /** Undefined if it may be any, or if it is that of a referrer which is yet to be built. */
  namespace?: string;
}

export interface Candidate {
  readonly name?: string;
  readonly namespace?: string;
  /** Of an object that is yet to be built: what it is called on the way, first as it is written. */
  readonly earlier?: readonly Identity[];
}

/** Gives the objects that have or once had a name, in any namespace. */
export type Source<Target> = (kind: string, name: string) => readonly Target[];

export const scopeOf =
  (scope: Scope): Source<KubeObject> =>
  (kind, name) =>
    scope.named(kind, name);

/** Every file and render, templates too, but for the other environments of the referrer. */
export const workspaceOf =
  (referrer: KubeObject, scope: Scope): Source<KubeObject> =>
  (kind, name) =>
    withoutAlternatives(referrer, scope.inWorkspace(kind, name), scope);

/** @param referrer Set if it is built together with the source's objects, so that kustomize rewrites the name. */
export function resolveName<Target extends Candidate>(
  asked: Name,
  source: Source<Target>,
  referrer?: Candidate,
): Target[] {
  const namespace = asked.namespace ?? referrer?.namespace;
  const isRewritten = referrer !== undefined && asked.namespace !== undefined;
  const wasThere = ({ earlier = [] }: Target): boolean =>
    earlier.some((other) => (other.namespace ?? 'default') === namespace);
  const inReach = source(asked.kind, asked.name).filter(
    (target) => mayShareNamespace(target.namespace, namespace) || (isRewritten && wasThere(target)),
  );
  return referrer ? chosenByKustomize(asked, referrer, inReach) : inReach;
}

/** By namespace, and then the one that got the same prefixes and suffixes as the referrer. */
function chosenByKustomize<Target extends Candidate>(asked: Name, referrer: Candidate, targets: Target[]): Target[] {
  const preferences: ((target: Candidate) => boolean)[] = [
    ({ earlier = [] }) => asked.namespace !== undefined && earlier.some((each) => each.namespace === asked.namespace),
    ({ namespace = 'default' }) => namespace === (referrer.namespace ?? 'default'),
    (target) => affixesOf(target) === affixesOf(referrer),
    ({ name }) => name === asked.name,
  ];
  return preferences.reduce((left, isPreferred) => (left.some(isPreferred) ? left.filter(isPreferred) : left), targets);
}

function affixesOf({ name = '', earlier }: Candidate): string {
  return name.replace(earlier?.[0]?.name ?? name, '*');
}
