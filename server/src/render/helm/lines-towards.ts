// Which lines of a template's outline may have written a field of its output.
import { at, type Path, type Value } from '../../data';
import { addToList } from '../../kubernetes/label-indexes';
import { perObject } from '../../model/caching';
import { canWrite, isWhollyComputed, withoutComment, type OutlineLine } from './outline';
import { COMPUTED } from './traced';

const RANKS = { contradiction: -1000, step: 10, sameText: 5, samePosition: 3, readsValues: 1 };

export function leadsTo(start: Path, path: Path): boolean {
  const agrees = (step: string | number, other: string | number | undefined): boolean =>
    typeof step === 'number'
      ? typeof other === 'number'
      : typeof other === 'string' && (step === other || canWrite(step, other));
  return start.every((step, index) => agrees(step, path[index]));
}

/** The lines that may have written a field or a parent of it, the likeliest first. */
export function linesTowards(outline: readonly OutlineLine[], path: Path, data: Value): OutlineLine[] {
  const nameAt = path.map((step, index) =>
    typeof step === 'number' ? at(data, ...path.slice(0, index + 1), 'name') : undefined,
  );
  const found: { line: OutlineLine; rank: number }[] = [];
  for (const { line: written, items } of namedItemsIn(outline)) {
    // A list item is known by its name, since its position is a guess.
    if (items.some(({ depth, names }) => names.every((name) => name.contradicts(nameAt[depth])))) continue;
    // The first line of a list item stands for the item too.
    const isItem =
      written.text.startsWith('-') && written.path.length === path.length + 1 && typeof path.at(-1) === 'number';
    const line =
      isItem && written.from.length === 0 ? { ...written, path: written.path.slice(0, -1), value: '' } : written;
    if (leadsTo(line.path, path)) found.push({ line, rank: rankOf(line, path, data) });
  }
  return found.sort((a, b) => b.rank - a.rank).map(({ line }) => line);
}

/** What a line writes for its key. A loop may have thousands, and each is compared with every finding's item. */
class WrittenValue {
  private readonly isScalar: boolean;
  private readonly pattern: string;
  private readonly isPlain: boolean;

  constructor({ value }: OutlineLine) {
    this.isScalar = /^[^|>&*![{]/.test(value);
    this.pattern = withoutComment(value);
    this.isPlain = !this.pattern.includes(COMPUTED) && !/["']/.test(this.pattern);
  }

  contradicts(rendered: Value | undefined): boolean {
    if (typeof rendered !== 'string' || !this.isScalar || rendered === this.pattern) return false;
    return (this.isPlain && !rendered.includes('"') && !rendered.includes("'")) || !canWrite(this.pattern, rendered);
  }
}

interface InItems {
  line: OutlineLine;
  /** The list items around it that have a name, each with its place in the line's path. */
  items: { depth: number; names: WrittenValue[] }[];
}

const namedItemsIn = perObject<InItems[], readonly OutlineLine[]>((outline) => {
  const namesByItem = new Map<string, WrittenValue[]>();
  for (const line of outline)
    if (line.path.at(-1) === 'name')
      addToList(namesByItem, JSON.stringify(line.path.slice(0, -1)), new WrittenValue(line));
  return outline.map((line) => ({
    line,
    items: line.path.flatMap((step, depth) => {
      const names = typeof step === 'number' && namesByItem.get(JSON.stringify(line.path.slice(0, depth + 1)));
      return names ? { depth, names } : [];
    }),
  }));
});

function rankOf(line: OutlineLine, path: Path, data: Value): number {
  const wanted = at(data, ...path);
  // In brackets that span lines, each item has a line of its own.
  const item = withoutComment(line.value).replace(/[,\]]$/, '');
  return (
    (new WrittenValue(line).contradicts(at(data, ...path.slice(0, line.path.length))) ? RANKS.contradiction : 0) +
    line.path.length * RANKS.step +
    (typeof wanted === 'string' && !isWhollyComputed(line) && canWrite(item, wanted) ? RANKS.sameText : 0) +
    (line.path.every((step, index) => step === path[index]) ? RANKS.samePosition : 0) +
    (line.from.length > 0 ? RANKS.readsValues : 0)
  );
}
