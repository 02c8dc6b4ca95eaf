/** The source of a regular expression that matches any one of some words, as they are written. */
export function anyOf(words: readonly string[]): string {
  return `(?:${words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})`;
}

/** Matches an `apiVersion` whose group is one of some domains, or lies under one. */
export function inDomains(domains: readonly string[]): RegExp {
  return new RegExp(`(^|\\.)${anyOf(domains)}/`);
}
