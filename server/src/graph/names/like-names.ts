import { GENERATED_SUFFIX } from '../../kubernetes/generated-names';
import type { Reference } from '../../kubernetes/references';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Derived, Index, Scope } from '../../model/scope';
import { isNearMiss, NearNames } from '../../near-miss';
import { releasedInstead } from './released';
import { TARGET_KINDS } from './kinds';

/** A near miss has the same digits, and at most one letter more or less. */
const shapeOf = (kind: string, name: string, extra = 0): string =>
  `${kind} ${name.replace(/\D/g, '')} ${name.replace(/[^a-z]/gi, '').length + extra}`;
const byShape: Index = { kinds: TARGET_KINDS, keys: ({ kind, name }) => (name ? [shapeOf(kind, name)] : []) };

const ofShape: Derived<NearNames<KubeObject>> = (scope, shape) =>
  new NearNames(scope.find(byShape, shape), ({ name = '' }) => [name]);
const rendered: Derived<NearNames<KubeObject>> = (scope, kind) =>
  new NearNames(scope.all(kind), ({ name = '' }) => sourceNames(name, name));

/** The object whose name a reference misses by a slip, and that name as the reference would have it. */
export function likeNamed(
  object: KubeObject,
  reference: Reference,
  scope: Scope,
): { target: KubeObject; meant: string } | undefined {
  const found = candidates(object, reference, scope).find(({ meant }) => isNearMiss(reference.name, meant));
  // `reference/missing-object` tells what a release makes instead.
  return found && releasedInstead(object, reference, scope)?.made.includes(found.target) ? undefined : found;
}

function candidates(
  object: KubeObject,
  { kind, name, namespace }: Reference,
  scope: Scope,
): { target: KubeObject; meant: string }[] {
  const isRendered = object.origin.type === 'render';
  const targets = isRendered
    ? scope.derive(rendered, kind).near(name)
    : [-1, 0, 1].flatMap((extra) => scope.derive(ofShape, shapeOf(kind, name, extra)).near(name));
  return targets
    .filter((target) =>
      target.origin.folder === object.origin.folder
        ? mayShareNamespace(target.namespace, namespace)
        : namespace && target.namespace === namespace,
    )
    .flatMap((target) =>
      (isRendered ? sourceNames(target.name ?? '', object.name ?? '') : [target.name!]).map((meant) => ({
        target,
        meant,
      })),
    );
}

/** Kustomize gives a name its prefix and hash, but leaves a misspelt reference as it was written. */
function sourceNames(name: string, referrer: string): string[] {
  const bare = name.replace(GENERATED_SUFFIX, '');
  const prefixes = [...bare.matchAll(/-/g)]
    .map(({ index }) => bare.slice(0, index + 1))
    .filter((prefix) => referrer.startsWith(prefix));
  return [bare, ...prefixes.map((prefix) => bare.slice(prefix.length))];
}
