// What an entry that nothing reads was meant to be.
import { at, isMap, samePath, type Path, type Value } from '../../../data';
import { isNearMiss } from '../../../near-miss';
import type { ChartReads } from '../../../render/helm/values/chart-reads';
import { chartsAbove, defaultsAt, type ChartTree } from '../../../render/helm/values/chart-tree';
import { EACH, isWildcard, keysRead, readsAt, wholeReadsOver } from '../../../render/helm/values/reads';

export interface Meaning {
  /** `wrapper`: the entry should not be there, and what it holds belongs in its place. */
  slip: 'spelling' | 'alias' | 'dotted' | 'level' | 'wrapper' | 'dependency';
  /** The likeliest first. */
  paths: Path[];
}

/** So many maps have these that finding one a level away says nothing. */
const COMMON_KEYS = new Set(['enabled', 'create', 'name', 'type']);
/** What people copy along from a HelmRelease, an Application or a helmfile. */
const WRAPPERS = new Set(['values', 'Values', 'valuesObject', 'spec']);
/** Charts differ in what they call the switch that turns a part on. */
const SWITCHES = new Set(['enabled', 'enable', 'create', 'install', 'deploy']);
const MOST_MEANINGS = 3;

const stemOf = (key: string): string =>
  key
    .toLowerCase()
    .replace(/[-_]/g, '')
    .replace(/(?<=..)(?:ies|y)$/, 'y')
    .replace(/(?<=(?:ss|x|ch))es$|(?<=..[^s])s$|(?<=enable|disable|create)d$/, '');

/** Keys such as `tag` and `name` are too short for `isNearMiss`. In them only a dropped or a swapped letter counts. */
function isShortSlip(written: string, known: string): boolean {
  const slips = [...known].flatMap((letter, index) => [
    known.slice(0, index) + known.slice(index + 1),
    known.slice(0, index) + known.charAt(index + 1) + letter + known.slice(index + 2),
  ]);
  return written.length === 3 && !/\d/.test(known) && slips.includes(written);
}

function sharesWords(a: string, b: string): boolean {
  const wordsOf = (name: string): string[] => name.split(/[-_]|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  const [ofA, ofB] = [wordsOf(a), wordsOf(b)];
  return ofA.filter((word) => ofB.includes(word)).length * 2 >= Math.max(ofA.length, ofB.length);
}

/** It says nothing, as a placeholder in a chart's defaults does. */
export function isBlank(value: Value): boolean {
  return typeof value === 'object' && value !== null
    ? Object.values(value).every(isBlank)
    : value === null || value === '';
}

export class Meanings {
  private readonly keys = new Map<string, string[]>();

  constructor(
    private readonly tree: ChartTree,
    private readonly reads: ChartReads,
  ) {}

  /** Each sort of slip that would explain it, the likeliest first. */
  of(path: Path, value: Value): Meaning[] {
    const [parent, key] = [path.slice(0, -1), String(path.at(-1))];
    const fitting = (paths: Path[]): Path[] => paths.filter((other) => this.fits(other, value));
    const isSwitch = typeof value === 'boolean' && SWITCHES.has(key);
    // A switch that asks for what the chart does anyway loses nothing.
    const isOtherSwitch = (known: string): boolean =>
      isSwitch && SWITCHES.has(known) && defaultsAt(this.tree, [...parent, known])[0] === !value;
    const isAlike = (known: string): boolean =>
      isOtherSwitch(known) || isNearMiss(key, known) || isShortSlip(key, known) || stemOf(key) === stemOf(known);
    const aliases = this.tree.charts.filter(({ name, keys }) => name === key && samePath(keys.slice(0, -1), parent));
    const alike = this.keysAt(parent).filter(isAlike);
    const dotted = [...parent, ...key.split('.')];
    const meanings: Meaning[] = [
      { slip: 'alias', paths: aliases.map(({ keys }) => keys).filter((keys) => keys.length > 0) },
      { slip: 'dotted', paths: key.includes('.') && this.takesDotted(parent, key.split('.')) ? [dotted] : [] },
      { slip: 'spelling', paths: fitting(alike.map((known) => [...parent, known])) },
      { slip: 'wrapper', paths: this.isNamedAsWrapper(path) && this.shareRead(parent, value) > 0.5 ? [parent] : [] },
      { slip: 'level', paths: isBlank(value) || COMMON_KEYS.has(key) ? [] : fitting(this.levelsAway(path)) },
      { slip: 'wrapper', paths: this.holdsOnlyOuterKeys(path, value) ? [parent] : [] },
      { slip: 'dependency', paths: this.dependenciesLike(path, value) },
    ];
    return meanings
      .filter(({ paths }) => paths.length > 0)
      .map(({ slip, paths }) => ({ slip, paths: paths.slice(0, MOST_MEANINGS) }));
  }

  /** Those that share most of their name with a key. One that is at hand must also read what the key holds. */
  private dependenciesLike(path: Path, value: Value): Path[] {
    if (path.length > 1 || !isMap(value) || isBlank(value)) return [];
    return this.tree.charts
      .filter(({ keys, isLibrary }) => keys.length === 1 && !isLibrary && sharesWords(String(path[0]), keys[0]!))
      .filter(({ keys, source }) => !source || this.shareRead(keys, value) > 0.5)
      .map(({ keys }) => keys);
  }

  /** The keys that a template names there, or that the defaults have in a map that is passed on. */
  private keysAt(path: Path): string[] {
    const key = JSON.stringify(path);
    if (!this.keys.has(key)) this.keys.set(key, this.findKeysAt(path));
    return this.keys.get(key)!;
  }

  private findKeysAt(path: Path): string[] {
    const roots = [this.reads.certain];
    const byDefault = wholeReadsOver(roots, path, []).length > 0 ? defaultsAt(this.tree, path).filter(isMap) : [];
    return [...new Set([...keysRead(readsAt(roots, path, [EACH])), ...byDefault.flatMap(Object.keys)])];
  }

  private isKnown(path: Path): boolean {
    return this.keysAt(path.slice(0, -1)).includes(String(path.at(-1)));
  }

  private takesDotted(parent: Path, steps: string[]): boolean {
    const isPassedOn = wholeReadsOver([this.reads.certain], [...parent, ...steps.slice(0, -1)], []).length > 0;
    return this.isKnown([...parent, ...steps]) || (isPassedOn && !steps.includes(''));
  }

  /** Whether the value has the shape that is read there. */
  private fits(path: Path, value: Value): boolean {
    if (!this.isKnown(path)) return false;
    const reads = readsAt([this.reads.certain], path, [EACH]);
    const [byDefault = null] = defaultsAt(this.tree, path);
    if (value === null) return true;
    if (!isMap(value)) return keysRead(reads).length === 0 || (byDefault !== null && !isMap(byDefault));
    if (Object.keys(value).length === 0 || this.shareRead(path, value) > 0) return true;
    const takesAnyKey =
      reads.length === 0 || reads.some(({ isWhole, children }) => isWhole || [...children.keys()].some(isWildcard));
    return takesAnyKey && typeof byDefault === 'object';
  }

  private shareRead(path: Path, value: Value): number {
    const keys = isMap(value) ? Object.keys(value).filter((key) => key !== 'global') : [];
    const known = this.keysAt(path);
    return keys.filter((key) => known.includes(key)).length / Math.max(1, keys.length);
  }

  private isNamedAsWrapper(path: Path): boolean {
    const key = String(path.at(-1));
    const { chart, path: own } = chartsAbove(this.tree, path).at(-1)!;
    const isChartName =
      stemOf(key) === stemOf(chart.name) || stemOf(key) === stemOf(chart.folder?.split('/').at(-1) ?? '');
    return key === path.at(-2) || (own.length === 1 && (isChartName || WRAPPERS.has(key)));
  }

  /** The settings of a component that the chart does not have also look like this, if they are few or common. */
  private holdsOnlyOuterKeys(path: Path, value: Value): boolean {
    const keys = isMap(value) ? Object.keys(value) : [];
    return (
      !isBlank(value) &&
      keys.length > 0 &&
      defaultsAt(this.tree, path).length === 0 &&
      keys.every((key) => !COMMON_KEYS.has(key) && this.fits([...path.slice(0, -1), key], at(value, key)!))
    );
  }

  /** The path with one step more or fewer, those that change its end first. It stays in its list item. */
  private levelsAway(path: Path): Path[] {
    const first = path.findLastIndex((step) => typeof step === 'number') + 1;
    const found = new Map<string, Path>();
    for (let depth = path.length - 1; depth >= first; depth--) {
      const deeper = this.keysAt(path.slice(0, depth)).map((key) => path.toSpliced(depth, 0, key));
      const shallower = depth > first ? [path.toSpliced(depth - 1, 1)] : [];
      for (const other of [...shallower, ...deeper]) if (this.isNamed(other, path)) found.set(other.join('\n'), other);
    }
    return [...found.values()];
  }

  /** A `range` takes any key, so a step that only that reads must be the one that the entry has now. */
  private isNamed(other: Path, path: Path): boolean {
    return other.every(
      (_, depth) =>
        samePath(other.slice(0, depth + 1), path.slice(0, depth + 1)) || this.isKnown(other.slice(0, depth + 1)),
    );
  }
}
