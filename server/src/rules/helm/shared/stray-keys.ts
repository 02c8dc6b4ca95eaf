// The keys that a known chart's outline lacks, and that it has in another spelling or at another level.
import { isMap, select, type Path, type Value, type ValueMap } from '../../../data';
import { nearMiss } from '../../../near-miss';

export interface StrayKey {
  path: Path;
  /** Its right spelling, or else the pattern of the map that has it. */
  meant?: string;
  home?: string;
}

/** So many maps have or gain these that finding one a level away says nothing. */
const COMMON_KEYS = new Set(['enabled', 'name', 'type', 'labels', 'annotations']);

const isUnder = (inner: string, outer: string): boolean => outer === '' || `${inner}.`.startsWith(`${outer}.`);
const depthOf = (pattern: string): number => (pattern ? pattern.split('.').length : 0);

export function strayKeys(values: ValueMap, outline: Record<string, string>): StrayKey[] {
  const maps = new Map(Object.entries(outline).map(([pattern, keys]) => [pattern, keys.split(/\s+/)]));
  const homeOf = (key: string, from: string): string | undefined => {
    const distance = (pattern: string): number => Math.abs(depthOf(pattern) - depthOf(from));
    return [...maps.keys()]
      .filter((pattern) => maps.get(pattern)!.includes(key) && (isUnder(pattern, from) || isUnder(from, pattern)))
      .sort((a, b) => distance(a) - distance(b))[0];
  };
  const entriesAt = (pattern: string): { path: Path; value: Value; key: string }[] =>
    select(values, pattern ? `${pattern}.*` : '*').flatMap(({ path, value }) => {
      const key = path.at(-1);
      return typeof key === 'string' && value !== null ? { path, value, key } : [];
    });

  return [...maps].flatMap(([pattern, keys]) => {
    const unknown = entriesAt(pattern).flatMap(({ path, key }): StrayKey | [] => {
      if (keys.includes(key)) return [];
      // The top also holds what anchors and templates take from it.
      const home = pattern && !COMMON_KEYS.has(key) ? homeOf(key, pattern) : undefined;
      const meant = nearMiss(key, keys);
      return meant !== undefined ? { path, meant } : home !== undefined ? { path, home } : [];
    });
    // In a map of names that the user chooses, an entry is astray only if it holds nothing that an item would.
    const above = pattern.slice(0, -2);
    const items = pattern.endsWith('.*') && !maps.has(above) ? entriesAt(above) : [];
    const astray = items.flatMap(({ path, value, key }) => {
      const own = isMap(value) ? Object.keys(value) : undefined;
      const isItem = own && (own.length === 0 || own.some((each) => keys.includes(each)));
      const home = isItem ? undefined : homeOf(key, above);
      return home === undefined ? [] : { path, home };
    });
    return [...unknown, ...astray];
  });
}
