import { distance } from 'fastest-levenshtein';

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Orders a label's values by how likely each was meant. People seldom mistype the start of a word. */
export function byLikenessTo(written: string): (a: string, b: string) => number {
  const gap = (value: string): number => distance(written.toLowerCase(), value.toLowerCase());
  return (a, b) => gap(a) - gap(b) || sharedStart(written, b) - sharedStart(written, a) || a.localeCompare(b);
}
