// Compares two trees of one document. A value may get or lose quotes or a list, and a key may be respelt, but all that
// was written must still be there, where it was.
import type { Path } from '../data';
import { parseIP } from '../kubernetes/addresses';
import { isBlockScalar, type Entry, type MapNode, type Node, type ScalarNode } from '../syntax/tree';
import { isLeaf, isNull, type Outline } from './outline';
import { isRespelling } from './respelling';

/** Like keys, these name the structure. They are not among its values. */
const TYPE_KEYS = ['apiVersion', 'kind'];
/** Their digits may be meant as octal. */
const FILE_MODES = ['defaultMode', 'mode'];
/** What stands under these is the user's own text, in which every character matters. */
const FREE_TEXT = ['data', 'stringData', 'binaryData', 'value', 'args', 'command'];
const WORD = /^[a-z][a-z\d.-]*$/i;
/** Its case is its meaning. */
const UNIT = /^[kmgtp]i?b?$/i;
const FLAG_NAME = /(?<=^|\s)--[\w-]+/g;
const BETWEEN_ITEMS = /[\s,;"'[\]]+/;
/** A dash that was meant for the list, words that are joined by a sign, or a word for nothing. */
const NOT_ONE_ITEM = /^-(?!-)|[|+&()]|^[a-z_]+\/[a-z_/]+$|^(none|nil)$/i;
const BETWEEN_NAMES_AND_VALUES = /[\s,:=]+/;

export interface Allowances {
  /** One entry of each tree, which is the same entry in another place. */
  moved?: [from: Entry, to: Entry];
  /** Judges a string that holds a file. Undefined for any other string. */
  keepsFile(path: Path, before: string, after: string): boolean | undefined;
}

const fieldOf = (path: Path): string => path.findLast((step) => typeof step === 'string') ?? '';
const isObjectRoot = (path: Path): boolean => path.length === 0 || (path.length === 2 && path[0] === 'items');

export const isFreeText = (path: Path): boolean =>
  [path[0], fieldOf(path)].some((key) => FREE_TEXT.includes(String(key)));

function textOf(node: ScalarNode, { text }: Outline): string {
  return typeof node.value === 'string' ? node.value : text.slice(node.start, node.end);
}

export class ValueComparison {
  /** Some value has gone into a list or come out of one, so its lines may have moved. */
  isReshaped = false;

  constructor(
    private readonly before: Outline,
    private readonly after: Outline,
    private readonly allowances: Allowances,
  ) {}

  keeps(a: Node, b: Node, path: Path): boolean {
    if (a.type === 'scalar' && b.type === 'scalar') return this.keepsScalar(a, b, path);
    if (a.type === 'map' && b.type === 'map') return this.keepsEntries(a, b, path);
    if (a.type === 'list' && b.type === 'list') return this.keepsItems(a.items, b.items, path);
    const written = this.before.text.slice(a.start, a.end);
    if (a.type === 'alias') return written === this.after.text.slice(b.start, b.end);
    if (b.type === 'scalar') return b.value === written && 'flow' in a && a.flow && !isLeaf(a) && !isYamlMap(a);

    this.isReshaped = true;
    if (isNull(a)) return b.type === 'map' && !isLeaf(b) && this.staying(b).length === 0;
    // What is empty often means "all", and in another shape "none". So may `false`.
    if (isLeaf(b) || (a.type !== 'scalar' && isLeaf(a))) return false;
    if (b.type === 'list' && (holdsEmptyValue(a) || (a.type === 'scalar' && typeof a.value === 'boolean')))
      return false;
    // With a bracket or a separator in it, one item may be a list that was mistyped.
    if (a.type === 'scalar' && b.type === 'list' && b.items.length === 1 && this.holdsSeparator(b.items[0]!))
      return false;
    if (b.type === 'list') return this.keepsItems([a], b.items, path);
    // Around a scalar, brackets or a dash may be part of its text.
    return a.type === 'list' && a.items.length === 1 && !isLeaf(a.items[0]!) && this.keeps(a.items[0]!, b, path);
  }

  private keepsScalar(a: ScalarNode, b: ScalarNode, path: Path): boolean {
    if (a.value === null || b.value === null) return a.value === b.value;
    if (isBlockScalar(a) !== isBlockScalar(b)) return false;
    const [from, to, field] = [textOf(a, this.before), textOf(b, this.after), fieldOf(path)];
    if (a.value === b.value) return from === to;
    if (typeof b.value === 'number') return from === String(b.value) && !FILE_MODES.includes(field);
    // In `[--ports=80,443]` the comma was meant as text.
    const isAtComma = this.before.text[a.start - 1] === ',' || /^,\d/.test(this.before.text.slice(a.end, a.end + 2));
    if (isFreeText(path) && isAtComma) return false;
    if (from === to || (TYPE_KEYS.includes(field) && isObjectRoot(path.slice(0, -1)))) return true;
    const asFile = this.allowances.keepsFile(path, from, to);
    if (asFile !== undefined) return asFile;
    if (field === 'args' || field === 'command') return onlyRespellsFlags(from, to);
    return !isFreeText(path) && WORD.test(from) && !UNIT.test(from) && from.toLowerCase() === to.toLowerCase();
  }

  private holdsSeparator(item: Node): boolean {
    const text = item.type === 'scalar' ? textOf(item, this.after) : '';
    return [BETWEEN_ITEMS, NOT_ONE_ITEM].some((pattern) => pattern.test(text));
  }

  private staying({ entries }: MapNode): Entry[] {
    return entries.filter((entry) => !this.allowances.moved?.includes(entry));
  }

  private keepsEntries(a: MapNode, b: MapNode, path: Path): boolean {
    let [from, to] = [this.staying(a), this.staying(b)];
    const isIn = (entries: Entry[], { name }: Entry): boolean => entries.some((other) => other.name === name);
    // A respelt key may take the place of an empty one, and a missing type may be added.
    if (from.length > to.length) from = from.filter((entry) => !isNull(entry.value) || !isIn(to, entry));
    else if (from.length < to.length && isObjectRoot(path))
      to = to.filter((entry) => !TYPE_KEYS.includes(entry.name) || isIn(from, entry));
    return (
      from.length === to.length &&
      from.every((entry, index) => {
        const { name, value } = to[index]!;
        return isRespelling(entry.name, name) && this.keeps(entry.value, value, [...path, name]);
      })
    );
  }

  private keepsItems(from: readonly Node[], to: readonly Node[], path: Path): boolean {
    let next = 0;
    for (const [index, item] of from.entries()) {
      if (to[next] && this.keeps(item, to[next]!, [...path, index])) next++;
      else if (!this.isRepeatedAddress(item, from.slice(0, index))) {
        const count = this.itemsSpelling(item, to.slice(next), path);
        if (count === 0) return false;
        this.isReshaped = true;
        next += count;
      }
    }
    return next === to.length;
  }

  private isRepeatedAddress(item: Node, earlier: readonly Node[]): boolean {
    if (item.type !== 'scalar' || !parseIP(String(item.value))) return false;
    return earlier.some((other) => other.type === 'scalar' && other.value === item.value);
  }

  /** How many of the items spell out one value: `a, b` as two items, or `a: b` as a name and a value. */
  private itemsSpelling(value: Node, items: readonly Node[], path: Path): number {
    const isPairs = items[0]?.type === 'map';
    const words = isPairs ? this.namesAndValues(value) : this.words(value, path);
    let count = 0;
    for (; words && words.length > 0; count++) {
      const spelt = items[count] && this.spelling(items[count]!);
      if (!spelt?.length || !spelt.every((word) => word === words.shift())) return 0;
    }
    return count;
  }

  private words(value: Node, path: Path): string[] | undefined {
    if (value.type !== 'scalar' || isFreeText(path)) return undefined;
    return textOf(value, this.before).split(BETWEEN_ITEMS).filter(Boolean);
  }

  private namesAndValues(value: Node): string[] | undefined {
    if (value.type === 'scalar') return textOf(value, this.before).split(BETWEEN_NAMES_AND_VALUES).filter(Boolean);
    if (value.type !== 'map') return undefined;
    return scalarsIn(
      value.entries.flatMap((entry) => [entry.key, entry.value]),
      this.before,
    );
  }

  private spelling(item: Node): string[] | undefined {
    if (item.type !== 'map') return scalarsIn([item], this.after);
    const isPair = item.entries.every(({ name }, index) => name === ['name', 'value'][index]);
    return isPair
      ? scalarsIn(
          item.entries.map(({ value }) => value),
          this.after,
        )
      : undefined;
  }
}

/** Its keys have values and no quotes, so it is neither JSON nor a password in braces. */
function isYamlMap(node: Node): boolean {
  return node.type === 'map' && node.entries.some(({ key, value }) => key.style === 'plain' && !isNull(value));
}

function holdsEmptyValue(node: Node): boolean {
  const isEmpty = (value: Node): boolean => isNull(value) || (value.type !== 'scalar' && isLeaf(value));
  return node.type === 'map' && node.entries.some(({ value }) => isEmpty(value) || holdsEmptyValue(value));
}

function onlyRespellsFlags(from: string, to: string): boolean {
  const fixed = to.match(FLAG_NAME) ?? [];
  return (
    from.replace(FLAG_NAME, '--') === to.replace(FLAG_NAME, '--') &&
    (from.match(FLAG_NAME) ?? []).every((flag, index) => isRespelling(flag, fixed[index] ?? ''))
  );
}

/** Undefined unless all are scalars. A written null is no text. */
function scalarsIn(nodes: readonly Node[], outline: Outline): string[] | undefined {
  if (!nodes.every((node) => node.type === 'scalar') || nodes.some((node) => isNull(node) && node.end > node.start))
    return undefined;
  return nodes.map((node) => textOf(node, outline)).filter(Boolean);
}
