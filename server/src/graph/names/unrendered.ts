// A release that installs into a namespace, and whose objects are out of sight.
import { stringAt } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import type { Index } from '../../model/scope';
import { holdsWords, isOfRelease, workloadsBeside } from '../deployed';
import { unknown, type Doubt } from '../edge';
import { RELEASE_KINDS, rendersOf } from '../releases';
import type { NameSearch } from './search';

const say = defineMessages({
  unrenderedRelease:
    '{release} installs into the same namespace and is not rendered, so it may make it. Run "leadline fetch" to have it checked.',
});

const byDestination: Index = {
  kinds: RELEASE_KINDS,
  keys: ({ data, namespace }) => [
    stringAt(data, 'spec', 'destination', 'namespace') ?? stringAt(data, 'spec', 'targetNamespace') ?? namespace ?? '',
  ],
};

/** A route is often named after what another release makes. What is named after the build's own workload is its own. */
export const ofUnrenderedRelease: Doubt<NameSearch> = ({ from, asks: { name, namespace = '' }, scope }) => {
  if (POD_KINDS.includes(from.kind) || isOfRelease(from, name)) return undefined;
  if (workloadsBeside(from, scope).some((workload) => holdsWords(name, workload.name ?? ''))) return undefined;
  const cluster = from.origin.delivery?.cluster;
  const release = scope.inWorkspace(byDestination, namespace).find((other) => {
    if (cluster === undefined || (other.origin.delivery?.cluster ?? cluster) !== cluster) return false;
    const renders = rendersOf(other, from, scope);
    return renders.length === 0 || renders.some(({ origin }) => origin.delivery!.lacksPart);
  });
  return release && unknown(say.unrenderedRelease({ release: describe(release) }));
};
