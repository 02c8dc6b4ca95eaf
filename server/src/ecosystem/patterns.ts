/** The source of a regular expression that matches any one of some words, as they are written. */
export function anyOf(words: readonly string[]): string {
  return `(?:${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})`;
}
