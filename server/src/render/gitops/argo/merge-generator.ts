// The sets of a merge's first generator, each with what the later ones give for its merge keys.
import { hasUnknown } from '../../../data';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import { entriesAt, itemsAt, mergeMaps, textAt } from '../fields';
import { hasOwnValues, type Generating } from './generating';
import { setRefusal } from './refusals';
import { isOpenSet, opened, openSet } from './templates';

/** @param layers The sets of each of its generators. */
export function mergedParameters(merge: Traced, layers: Traced[][], { facts, isInner }: Generating): Traced[] {
  const keys = itemsAt(merge, 'mergeKeys').map((key) => textAt(key));
  if (layers.length < 2 || keys.length === 0) {
    const [cause, key] =
      layers.length < 2 ? (['mergeSize', 'generators'] as const) : (['noMergeKeys', 'mergeKeys'] as const);
    facts.push(setRefusal(cause, childOf(merge, key) ?? merge));
    return [openSet(merge.from)];
  }
  /** A key whose value cannot be told is undefined. */
  const identityOf = (set: Traced): (string | undefined)[] =>
    keys.map((key) => {
      const value = plain(childOf(set, key));
      return (value === undefined && isOpenSet(set)) || hasUnknown(value) ? undefined : JSON.stringify(value ?? null);
    });

  for (const sets of layers) {
    const seen = new Set<string>();
    for (const set of sets.filter((each) => !isOpenSet(each) && !identityOf(each).includes(undefined))) {
      const identity = identityOf(set).join();
      if (seen.has(identity)) facts.push(setRefusal('mergeKeyTwice', childOf(set, keys[0]!) ?? set, keys.join(', ')));
      seen.add(identity);
    }
  }

  const [first, ...later] = itemsAt(merge, 'generators');
  // Another generator may give more sets than the files show, and a matrix or a selector may leave some out.
  const isFixed = (generator: Traced | undefined): boolean =>
    !isInner && !childOf(generator, 'selector') && itemsAt(generator, 'list', 'elements').length > 0;
  const known = layers[0]!.map(identityOf);
  for (const [index, generator] of isFixed(first) && !known.flat().includes(undefined) ? later.entries() : [])
    for (const set of isFixed(generator) ? (layers[index + 1] ?? []) : []) {
      const own = identityOf(set);
      if (own.includes(undefined) || known.some((each) => each.join() === own.join())) continue;
      const name = keys.find((_, at) => known.every((each) => each[at] !== own[at])) ?? keys[0]!;
      const data = {
        key: childOf(set, name) ?? set,
        known: [...new Set(layers[0]!.map((base) => textAt(base, name)))],
      };
      facts.push({ name: 'unmatchedOverride', data });
    }

  return layers.reduce((bases, overrides) => {
    const candidates = overrides.map((set) => ({ set, identity: identityOf(set) }));
    return bases.flatMap((base) => {
      const own = identityOf(base);
      const possible = candidates.filter(({ identity }) =>
        identity.every((value, at) => value === undefined || own[at] === undefined || value === own[at]),
      );
      const sure = possible.find(({ identity }) => ![...identity, ...own].includes(undefined));
      const values = sure && !hasOwnValues(sure.set) && hasOwnValues(base) ? childOf(sure.set, 'values') : undefined;
      if (entriesAt(values).length > 0) facts.push(setRefusal('mergedValues', values!));
      if (sure || possible.length === 0) return sure ? mergeMaps(base, sure.set) : base;
      // One stand-in for each override that may apply, and one for none.
      return [base, ...possible.map(({ set }) => mergeMaps(base, set))].map(opened);
    });
  });
}
