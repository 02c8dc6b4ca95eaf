import { distance } from 'fastest-levenshtein';

const bare = (name: string): string => name.toLowerCase().replace(/[-_.]/g, '');
const withoutNumbers = (name: string): string => name.replace(/\d+/g, '');

/** Whether one name looks like a typing mistake for the other. Numbered siblings (`gp2`, `gp3`) do not. */
export function isNearMiss(written: string, known: string): boolean {
  if (written === known || Math.abs(written.length - known.length) > 4) return false;
  const [a, b] = [bare(written), bare(known)];
  if (a === b) return true;
  if (Math.min(a.length, b.length) < 4 || withoutNumbers(a) === withoutNumbers(b)) return false;
  const edits = distance(a, b);
  if (edits === 2) return [...a].sort().join() === [...b].sort().join();
  return edits === 1 && !differInShortWord(written, known);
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
