import { distance } from 'fastest-levenshtein';

const bare = (name: string): string => name.toLowerCase().replace(/[-_.]/g, '');
const withoutNumbers = (name: string): string => name.replace(/\d+/g, '');

/** Whether one name looks like a typing mistake for the other. Numbered siblings (`gp2`, `gp3`) do not. */
export function isNearMiss(written: string, known: string): boolean {
  if (written === known || Math.abs(written.length - known.length) > 4) return false;
  const [a, b] = [bare(written), bare(known)];
  if (a === b) return true;
  if (withoutNumbers(a) === withoutNumbers(b)) return false;
  if (Math.min(a.length, b.length) < 4) return isShortSlip(a, b);
  const edits = distance(a, b);
  if (edits === 2) return [...a].sort().join() === [...b].sort().join();
  return edits === 1 && !differInShortWord(written, known);
}

/** Most short names are one letter from another (`api`, `app`), so only a doubled letter or a swap of the last two counts. */
function isShortSlip(written: string, known: string): boolean {
  if (written.length < 3) return false;
  if (written.length === known.length) return written === known[0]! + known[2]! + known[1]!;
  const undoubled = (name: string): string => name.replace(/(.)\1+/g, '$1');
  return Math.abs(written.length - known.length) === 1 && known.length > 1 && undoubled(written) === undoubled(known);
}

/** `zone-a` and `zone-b`, or `data-ro` and `data-rw`, are different on purpose. */
function differInShortWord(a: string, b: string): boolean {
  const [wordsA, wordsB] = [a.split(/[-_.]/), b.split(/[-_.]/)];
  const odd = [...wordsA.filter((word) => !wordsB.includes(word)), ...wordsB.filter((word) => !wordsA.includes(word))];
  return odd.every((word) => word.length <= 3);
}

/** The known name that `written` was most likely meant to be. */
export function nearMiss(written: string, known: Iterable<string>): string | undefined {
  return [...known]
    .filter((name) => isNearMiss(written, name))
    .sort((a, b) => distance(written, a) - distance(written, b))[0];
}

const FEW = 20;

/** Two names that are a slip apart share one of these: the letters in order, whole or less one. */
function signatures(name: string): Set<string> {
  const letters = [...bare(name)].sort().join('');
  return new Set([letters, ...Array.from(letters, (_, at) => letters.slice(0, at) + letters.slice(at + 1))]);
}

/** Finds, without comparing all, those items that may have a name which equals or nearly misses a given one. */
export class NearNames<Item> {
  private readonly ranks = new Map<string, number[]>();

  constructor(
    private readonly items: readonly Item[],
    namesOf: (item: Item) => readonly string[],
  ) {
    if (items.length <= FEW) return;
    for (const [rank, item] of items.entries()) {
      for (const signature of namesOf(item).flatMap((name) => [...signatures(name)])) {
        const ranks = this.ranks.get(signature) ?? [];
        this.ranks.set(signature, ranks);
        ranks.push(rank);
      }
    }
  }

  /** Candidates for being near all of these names, in the order of the items. */
  near(...names: string[]): readonly Item[] {
    if (this.items.length <= FEW) return this.items;
    const size = (lists: number[][]): number => lists.reduce((sum, { length }) => sum + length, 0);
    const [fewest = []] = names
      .map((name) => [...signatures(name)].map((signature) => this.ranks.get(signature) ?? []))
      .sort((a, b) => size(a) - size(b));
    return [...new Set(fewest.flat())].sort((a, b) => a - b).map((rank) => this.items[rank]!);
  }
}
