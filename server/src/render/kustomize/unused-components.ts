// The Components that look forgotten. Other repositories may use any, so one stands out only where its siblings are used here.
import { addToList } from '../../kubernetes/label-indexes';
import { folderOf, nameOf } from '../../model/uris';
import type { Component } from '../renderer';

/**
 * @param isAccountedFor A build reads it, or a kustomization has commented it out.
 * @param declarations The texts of the files for Flux and Argo CD, which may name it in a build that cannot be followed.
 */
export function unusedAmong(
  components: readonly Component[],
  isAccountedFor: (uri: string) => boolean,
  declarations: () => string[],
): Set<string> {
  const byParent = new Map<string, Component[]>();
  for (const component of components) addToList(byParent, folderOf(folderOf(component.uri)), component);
  const alone = [...byParent.values()].flatMap((siblings) => {
    if (!siblings.some(({ uri, isListed }) => isListed || isAccountedFor(uri))) return [];
    const unused = siblings.filter(({ uri, isListed }) => !isListed && !isAccountedFor(uri));
    return unused.length === 1 ? unused[0]!.uri : [];
  });
  const listing = alone.length > 0 ? declarations().filter((text) => text.includes('components')) : [];
  return new Set(alone.filter((uri) => !listing.some((text) => text.includes(nameOf(folderOf(uri))))));
}
