// The values entry behind a field whose template is packed, or computes it. It is found by what it holds and where it stands.
import { isDeepStrictEqual } from 'node:util';
import { at, isMap, select, stringAt, type Path, type Selected, type Value } from '../../data';
import { malformedPart } from '../../kubernetes/image-reference';
import type { Landing } from '../../model/provenance';
import type { Written } from '../../provenance/written';

/** The keys of an image's map that may hold each part of the reference, the likeliest first. */
const IMAGE_KEYS = {
  registry: ['registry', 'repository'],
  repository: ['repository', 'name'],
  tag: ['tag'],
  digest: ['digest', 'sha', 'tag'],
};
const SHORTEST_STEM = 3;

/** A value and all that it holds. */
export function entriesIn(value: Value, path: Path = []): Selected[] {
  return [{ path, value }, ...select(value, '*').flatMap((child) => entriesIn(child.value, [...path, ...child.path]))];
}

const lastKey = (path: Path): string => String(path.findLast((step) => typeof step === 'string') ?? '');

/** As `liveness` and `livenessProbe` are, or `extraEnv` and `env`. */
function isAkin(a: string, b: string): boolean {
  const [short = '', long = ''] = [a.toLowerCase(), b.toLowerCase()].sort((x, y) => x.length - y.length);
  return short.length >= SHORTEST_STEM && (long.startsWith(short) || long.endsWith(short));
}

/** A template may quote a number, and Helm merges a map with the chart's defaults. */
export function isSameValue(written: Value | undefined, rendered: Value | undefined): boolean {
  if (written === undefined) return false;
  if (isMap(written)) {
    const entries = Object.entries(written);
    return entries.length > 0 && entries.every(([key, value]) => isSameValue(value, at(rendered, key)));
  }
  if (typeof written === 'object' || typeof rendered === 'object') return isDeepStrictEqual(written, rendered);
  return String(written) === String(rendered);
}

/** @param layers Each file's values for the chart, the winning one first. */
export function matchingEntry(layers: readonly Written[], rendered: Value, path: Path): Landing | undefined {
  const isMissing = at(rendered, ...path) === undefined;
  const field = isMissing ? path.slice(0, -1) : path;
  for (const { object, path: root } of layers) {
    const match = new Match(at(object.data, ...root) ?? null, rendered, field);
    const candidates = isMissing ? match.holders().filter(({ value }) => isMap(value)) : match.candidates();
    if (candidates.length === 0) continue;
    const ranked = candidates.map((entry) => ({ ...entry, rank: match.rankOf(entry) })).sort((a, b) => b.rank - a.rank);
    const [best, next] = [ranked[0]!, ranked[1]];
    const isTied = next?.rank === best.rank;
    // Entries that differ in nothing that shows have the same fault, unless only their value is the same.
    if (isTied && lastKey(best.path) !== lastKey(next.path)) return undefined;
    const exact = !isMissing && !isTied && isSameValue(best.value, at(rendered, ...path));
    return { object, path: [...root, ...best.path, ...path.slice(field.length)], exact, isChartValue: true };
  }
  return undefined;
}

class Match {
  private readonly entries: Selected[];
  private readonly wanted: Value | undefined;
  /** The keys on the way to the field, and the names of the list items that it is in. */
  private readonly words: string[];

  constructor(
    private readonly values: Value,
    private readonly rendered: Value,
    private readonly path: Path,
  ) {
    this.entries = entriesIn(values).slice(1);
    this.wanted = at(rendered, ...path);
    const items = path.flatMap((step, depth) =>
      typeof step === 'number' ? (stringAt(rendered, ...path.slice(0, depth + 1), 'name') ?? []) : step,
    );
    this.words = [stringAt(rendered, 'kind') ?? '', ...items].filter((word) => word !== 'spec');
  }

  candidates(): Selected[] {
    const holders = this.holders();
    return holders.length > 0 ? holders : [...this.imageParts(), ...this.keysThatName()];
  }

  /** Many entries hold `true` or `1` by chance, and many maps are a part of another. */
  holders(): Selected[] {
    const { wanted, path } = this;
    const isTelling = (value: Value): boolean =>
      Boolean(wanted) && wanted !== true && wanted !== 1 && isDeepStrictEqual(value, wanted);
    const isInPlace = (entry: Selected): boolean =>
      [lastKey(path), stringAt(this.rendered, ...path.slice(0, -1), 'name')].some(
        (key) => key && isAkin(lastKey(entry.path), key),
      ) && this.rankOf(entry) > (isMap(wanted) ? 0 : 1);
    return this.entries.filter(
      (entry) => isSameValue(entry.value, wanted) && (isTelling(entry.value) || isInPlace(entry)),
    );
  }

  /** How many keys on its way, and how many of its neighbours, agree with those of the field. */
  rankOf({ path }: Selected): number {
    const keys = path.filter((step) => typeof step === 'string' && this.words.some((word) => isAkin(step, word)));
    const neighbours = select(this.values, '*', path.slice(0, -1)).filter(({ path: other, value }) => {
      const key = other.at(-1)!;
      return key !== path.at(-1) && isSameValue(value, at(this.rendered, ...this.path.slice(0, -1), key));
    });
    return keys.length + neighbours.length;
  }

  private imageParts(): Selected[] {
    const image = this.path.at(-1) === 'image' && typeof this.wanted === 'string' ? this.wanted : '';
    const part = image ? malformedPart(image) : undefined;
    const under = (key: string): Selected[] =>
      this.entries.filter(({ path, value }) => path.at(-1) === key && value && image.includes(String(value)));
    return (part ? IMAGE_KEYS[part] : []).map(under).find(({ length }) => length > 0) ?? [];
  }

  /** A map, such as `env: { TZ: UTC }`, from which the chart makes a list of named items. */
  private keysThatName(): Selected[] {
    const [list, index, key] = this.path.slice(-3);
    if (key !== 'name' || typeof index !== 'number') return [];
    return this.entries.filter(({ path }) => path.at(-1) === this.wanted && isAkin(String(path.at(-2)), String(list)));
  }
}
