import type { Followed } from '../declared-build';
import { usesIn, type AllVariables, type Use } from './variables';

/** Lets the variables of each Kustomization see those of the others. */
export function compareVariables(all: readonly Followed[]): void {
  const parts = all.flatMap(({ declaredBuild }) => declaredBuild.parts);
  let uses: Use[] | undefined;
  const placeKey = ({ from: { object, path }, span }: Use): string =>
    [object.origin.uri, object.piece.offset, ...path, span?.start].join(' ');
  const everywhere: AllVariables = {
    deploying: (uri) => parts.flatMap((part) => (part.variables && part.sources.includes(uri) ? part.variables() : [])),
    countUses(name) {
      uses ??= parts.flatMap(({ unsubstituted = [] }) => unsubstituted.flatMap(usesIn));
      return new Set(uses.filter((use) => use.name === name).map(placeKey)).size;
    },
  };
  for (const { variables } of parts) if (variables) variables().everywhere = everywhere;
}
