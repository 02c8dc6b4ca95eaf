import { distance } from 'fastest-levenshtein';
import type { Schema } from '../../../kubernetes/api/schema';
import { isNearMiss } from '../../../near-miss';

/** The nearest of a fixed set of words. The set is closed, so this is bolder than a search among users' names. */
export function spellings(written: string, words: Iterable<string>): string[] {
  const gap = (word: string): number => distance(written.toLowerCase(), word.toLowerCase());
  const letters = (word: string): string => [...word].sort().join('');
  const mostEdits = written.length < 7 ? 1 : 2;
  const near = [...new Set(words)].filter(
    (word) =>
      word !== written &&
      Math.abs(word.length - written.length) <= 4 &&
      (gap(word) <= mostEdits || isNearMiss(written, word) || (gap(word) === 2 && letters(word) === letters(written))),
  );
  const least = Math.min(...near.map(gap));
  return near.filter((word) => gap(word) === least);
}

/** Fields that say the same with a word more or less in front, as `claimName` and `name` do. Required ones come first. */
export function longerOrShorter(written: string, { properties = {}, required = [] }: Schema = {}): string[] {
  const endsIn = (long: string, short: string): boolean =>
    long.endsWith(short.charAt(0).toUpperCase() + short.slice(1));
  const akin = Object.keys(properties).filter((name) => endsIn(name, written) || endsIn(written, name));
  return akin.sort((a, b) => Number(required.includes(b)) - Number(required.includes(a)));
}
