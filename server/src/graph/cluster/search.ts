// What the search for a name is given, and what it can find.
import type { Entry, Inventory } from './inventory';
import type { Mention, Site } from './mention';

export type ClusterSign =
  | { type: 'misspelt' | 'otherName'; other: Entry; meant: string }
  | { type: 'namespace'; other: Pick<Entry, 'site' | 'path' | 'namespace' | 'isForeseen'> }
  | { type: 'otherKind' | 'unlisted'; other: Entry }
  | { type: 'ofOtherApp'; other: Entry; meant: string }
  | { type: 'port'; other: Entry; ports: number[] }
  | { type: 'key'; other: Entry; keys: string[] }
  | { type: 'noNamespace' }
  | { type: 'absent'; others: Entry[] };

export interface Search {
  mention: Mention;
  site: Site;
  inventory: Inventory;
}

export const theOnly = (others: Entry[]): ClusterSign | undefined =>
  others.length === 1 ? { type: 'otherName', other: others[0]!, meant: others[0]!.name } : undefined;

/** A backup names a claim too, but only a pod uses it. */
export const isUse = ({ kind, path, isHarmless }: Mention): boolean =>
  !isHarmless && (kind !== 'PersistentVolumeClaim' || /claim/i.test(String(path.at(-1))));

export const isUsed = ({ kind, name, namespace }: Entry, inventory: Inventory): boolean =>
  inventory.mentionsOf(kind, name, namespace).some(isUse) ||
  inventory.readByDeployer.has(`${kind} ${name}`) ||
  inventory.makers.some(({ site, words }) => site.namespace === namespace && words.has(name));
