// Reads one candidate text, and says how far it is from a sound document.
import type { Path, Span, Value } from '../../data';
import { LimitExceeded } from '../limits';
import { parseTree } from '../parse-tree';
import { quickTree } from '../quick-tree';
import { descend, type Node } from '../tree';
import { ValueReader } from '../tree-value';
import { layoutOf } from './layout';
import { afterEmptyYamlBlocks, odditiesIn, plainScalars } from './oddities';

/** What the caller knows about the data that a document should hold. */
export type Judge = (value: Value) => {
  misfits: readonly Misfit[];
  knownKeys: number;
  /** List items that lack a required field. */
  incomplete?: readonly Path[];
  /** Scalars of another type than their place takes. */
  mistyped?: readonly Path[];
  /** Keys that are settings of a file which a block scalar beside them holds. */
  outsideBlock?: readonly Path[];
  /** A string never starts on the line below its key. */
  wrapsNoStrings: boolean;
};

export interface Misfit {
  path: Path;
  key: boolean;
  /** What else than a slip would explain an unknown key: a typo, or a field that belongs elsewhere. */
  resembles?: 'typo' | 'field';
}

/** Not wrong enough to be a flaw, and a reason to try one kind of repair. */
export interface Hint {
  offset: number;
  of: 'incomplete' | 'mistyped' | 'outside block';
}

export interface Parsed {
  text: string;
  value: Value;
  /** What does not fit the kind. Its span takes in all that it holds. */
  misfits: (Misfit & Span & { offset: number })[];
  /** Their offsets, with those of odd values and repeated keys. */
  flaws: number[];
  /** Those of the flaws that may be meant. */
  doubts: number[];
  hints: Hint[];
  /** How many lines the flaws spoil, so that nothing is gained by hiding one inside another. */
  damage: number;
  knownKeys: number;
  /** How natural the data is, beyond its flaws: known keys count for it; incomplete items, empty and wrapped values against. */
  score: number;
  /** How many maps and lists are indented by another step than most. */
  unevenness: number;
  /** Plain values that run over several lines. */
  folded: Span[];
}

export interface Broken {
  text: string;
  problem: Span;
}

export type Reading = Parsed | Broken;

export const parses = (reading: Reading | undefined): reading is Parsed => reading !== undefined && 'value' in reading;

// Characters that one search may give to each reader, so that no document makes a keystroke slow.
const QUICK_BUDGET = 3_000_000;
const FULL_BUDGET = 200_000;

export class CandidateReader {
  /** Some candidate went unread, so a better one than those found may exist. */
  isExhausted = false;
  private quickLeft = QUICK_BUDGET;
  private fullLeft = FULL_BUDGET;
  /** Several repairs may give one text, and what the cheap reader has read needs no second reading. */
  private readonly known = new Map<string, Reading | undefined>();

  constructor(private readonly judge: Judge) {}

  /** Undefined unless the text is sound and in the plain style. */
  quickly(text: string): Parsed | undefined {
    const known = this.known.get(text);
    if (this.known.has(text)) return parses(known) ? known : undefined;
    if ((this.quickLeft -= text.length) < 0) return this.giveUp();
    const reading = this.withinLimits(() => {
      const root = quickTree(text)?.root;
      return root && this.judged(text, root);
    });
    this.known.set(text, reading);
    return reading;
  }

  fully(text: string): Reading | undefined {
    const known = this.known.get(text);
    if (known) return known;
    if ((this.fullLeft -= text.length) < 0) return this.giveUp();
    const reading = this.withinLimits(() => {
      const { root, problems } = parseTree(text).tree;
      const [first] = problems.toSorted((a, b) => a.span.start - b.span.start);
      return first ? { text, problem: first.span } : root && this.judged(text, root);
    });
    this.known.set(text, reading);
    return reading;
  }

  judged(text: string, root: Node): Parsed {
    const reader = new ValueReader();
    const value = reader.read(root);
    const verdict = this.judge(value);
    const misfits = verdict.misfits.map((misfit) => {
      const { node, entry } = descend(root, misfit.path);
      const start = entry?.key.start ?? node.start;
      return { ...misfit, start, end: node.end, offset: misfit.key ? start : node.start };
    });
    const odd = odditiesIn(text, root, verdict.wrapsNoStrings);
    const flaws = [
      ...misfits.map(({ offset }) => offset),
      ...odd.map(({ offset }) => offset),
      ...reader.duplicates.map(({ later }) => later.start),
    ].sort((a, b) => a - b);
    const folded: Span[] = [];
    plainScalars(root, (node) => text.slice(node.start, node.end).includes('\n') && folded.push(node));
    const doubts = odd.filter(({ isDoubtful }) => isDoubtful).map(({ offset }) => offset);
    const hintsAt = (paths: readonly Path[] | undefined, of: Hint['of']): Hint[] =>
      (paths ?? []).map((path) => ({ offset: descend(root, path).node.start, of }));
    const hints = [
      ...hintsAt(verdict.incomplete, 'incomplete'),
      ...hintsAt(verdict.mistyped, 'mistyped'),
      ...hintsAt(verdict.outsideBlock, 'outside block'),
      ...afterEmptyYamlBlocks(text).map((offset): Hint => ({ offset, of: 'outside block' })),
    ];
    const damage = misfits.reduce(
      (sum, { start, end }) => sum + text.slice(start, end).split('\n').length - 1,
      flaws.length,
    );
    const { knownKeys } = verdict;
    const { emptyValues, unevenness } = layoutOf(text, root);
    const score = knownKeys - (verdict.incomplete?.length ?? 0) - folded.length - emptyValues / 2;
    return { text, value, misfits, flaws, doubts, hints, damage, knownKeys, score, unevenness, folded };
  }

  private giveUp(): undefined {
    this.isExhausted = true;
  }

  private withinLimits<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof LimitExceeded) return this.giveUp();
      throw error;
    }
  }
}
