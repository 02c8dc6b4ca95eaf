// Reads the plain style that nearly all manifests are written in, many times faster than the library. At anything
// else (tags, tabs, an anchor on a key, any error) it gives up, and the library reads the document from the start.
import { blockValue } from './block-scalars';
import { LimitExceeded, LIMITS } from './limits';
import { foldLines, quotedValue } from './quoted';
import { isNotFinite, readPlainScalar } from './scalars';
import { isJson } from './split';
import { isMergeable, type Entry, type ListNode, type MapNode, type Node, type ScalarNode, type Tree } from './tree';

const PLAIN = /(?:[^\s\-?:,[\]{}#&*!|>'"%@`]|[-?:](?=\S))[^\s:]*(?:(?::(?=\S)| +(?=[^\s#:]|:\S))[^\s:]*)*/y;
/** Only the first line of a plain value may not start with a sign. */
const MORE_PLAIN = /(?:[^\s#:]|:(?=\S))[^\s:]*(?:(?::(?=\S)| +(?=[^\s#:]|:\S))[^\s:]*)*/y;
const FLOW_PLAIN =
  /(?:[^\s\-?:,[\]{}#&*!|>'"%@`]|-(?=[^\s:]))[^\s:?,[\]{}]*(?:(?::(?=[^\s,[\]{}])| +(?=[^\s#:?,[\]{}]))[^\s:?,[\]{}]*)*/y;
const QUOTED = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^']*(?:''[^']*)*'/y;
const LINE_END = /(?: +#.*| *)(?:\r?\n|$)/y;
const BLANK_LINES = /(?: *(?:#.*)?\r?\n)*(?: *(?:#.*)?$)?/y;
const SPACES = / */y;
const FLOW_GAP = /(?:[ \t\r\n]+(?:#.*)?)*/y;
const TAB_IN_INDENTATION = /[ \t\r]*\n[ \r\n]*\t/y;
const DASH = /-(?: +|(?=\r?\n|$))/y;
const COLON = / *:(?: +|(?=\r?\n|$))/y;
const BLOCK_HEADER = /[|>]-?(?: +#.*| *)\r?\n/y;
const ANCHOR = /&[\w-]+(?: +|(?=\r?\n))/y;
const ALIAS = /\*[\w-]+(?=[ ,\]}]|\r?\n|$)/y;
const UNUSUAL = /\r(?!\n)|[\u0085\u2028\u2029\uFEFF]|^(?:---|\.\.\.)/m;

const LONGEST_KEY = 1000;
/** Deeper than this the library decides, so that there is one limit on nesting. */
const DEEPEST = 60;
const END = -1;

class GiveUp {}

export function quickTree(text: string): (Tree & { root: Node }) | undefined {
  try {
    return UNUSUAL.test(text) ? undefined : new QuickReader(text).document();
  } catch (error) {
    // A regular expression runs out of stack on a line of many megabytes.
    if (error instanceof GiveUp || error instanceof RangeError) return undefined;
    throw error;
  }
}

function giveUp(): never {
  throw new GiveUp();
}

class QuickReader {
  private at = 0;
  /** Of the line whose first character is at `at`, once a value has been read to the end of its line. */
  private indent = 0;
  private depth = 0;
  private count = 0;
  /** While its own content is read an anchor names nothing, so a cycle cannot form. */
  private readonly anchors = new Map<string, Node | undefined>();
  private hasAliases = false;

  private readonly isJson: boolean;

  constructor(private readonly text: string) {
    this.isJson = isJson(text);
  }

  document(): Tree & { root: Node } {
    this.skipBlankLines();
    const root = this.indent === END ? giveUp() : this.block(END);
    return this.indent === END && root.type !== 'scalar'
      ? { root, problems: [], hasAliases: this.hasAliases }
      : giveUp();
  }

  private take(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private skipBlankLines(): void {
    this.take(BLANK_LINES);
    const start = this.at;
    this.take(SPACES);
    this.indent = this.at < this.text.length ? this.at - start : END;
  }

  private finishLine(): void {
    if (!this.take(LINE_END)) giveUp();
    this.skipBlankLines();
  }

  private nested<T>(read: () => T): T {
    if (++this.depth > DEEPEST) giveUp();
    const node = read();
    this.depth--;
    return node;
  }

  private countNode(): void {
    if (++this.count > LIMITS.documentTokens) throw LimitExceeded.tooManyTokens();
  }

  /** Whatever starts at `at`, which stands in column `indent`. */
  private block(parentIndent: number): Node {
    if (this.sees(DASH)) return this.nested(() => this.list());
    const start = this.at;
    const isMap = (this.take(PLAIN) || this.take(QUOTED)) && this.sees(COLON);
    this.at = start;
    return isMap ? this.nested(() => this.map()) : this.value(parentIndent);
  }

  private map(): MapNode {
    const { indent, at: start } = this;
    const entries: Entry[] = [];
    while (this.indent === indent) {
      const key = this.scalar(PLAIN);
      if (!this.take(COLON)) giveUp();
      entries.push(
        this.entry(key, this.anchored(indent, true) ?? this.onLaterLines(indent, true) ?? this.value(indent)),
      );
    }
    return this.indent > indent
      ? giveUp()
      : { type: 'map', flow: false, entries, start, end: entries.at(-1)!.value.end };
  }

  private entry(key: ScalarNode, value: Node): Entry {
    const isOneLine = key.style === 'plain' || !this.text.slice(key.start, key.end).includes('\n');
    const isBadMerge = key.value === '<<' && (key.style !== 'plain' || !isMergeable(value));
    return key.value !== null && !isBadMerge && isOneLine && key.end - key.start < LONGEST_KEY
      ? { name: String(key.value), key, value }
      : giveUp();
  }

  private list(): ListNode {
    const { indent, at: start } = this;
    const items: Node[] = [];
    const dashes: number[] = [];
    for (let dash = start; this.indent === indent && this.take(DASH); dash = this.at) {
      dashes.push(dash);
      this.indent += this.at - dash;
      items.push(this.anchored(indent, false) ?? this.onLaterLines(indent, false) ?? this.block(indent));
    }
    return this.indent > indent
      ? giveUp()
      : { type: 'list', flow: false, items, dashes, start, end: items.at(-1)!.end };
  }

  /** The value after a colon or dash, if it starts with an anchor. */
  private anchored(parentIndent: number, isInMap: boolean): Node | undefined {
    return this.text[this.at] === '&'
      ? this.named(() => this.onLaterLines(parentIndent, isInMap) ?? this.value(parentIndent))
      : undefined;
  }

  private named(read: () => Node): Node {
    const start = this.at;
    if (!this.take(ANCHOR)) giveUp();
    const name = this.text.slice(start + 1, this.at).trimEnd();
    this.anchors.set(name, undefined);
    const node = read();
    if (node.type === 'alias' || node.start === node.end) giveUp();
    this.anchors.set(name, node);
    return node;
  }

  private alias(): Node {
    this.countNode();
    const start = this.at;
    const target = this.take(ALIAS) ? this.anchors.get(this.text.slice(start + 1, this.at)) : undefined;
    this.hasAliases = true;
    return target ? { type: 'alias', start, end: this.at, target } : giveUp();
  }

  /** The value after a colon or dash, if nothing but a comment follows on that line. */
  private onLaterLines(parentIndent: number, isInMap: boolean): Node | undefined {
    const start = this.at;
    if (this.text[start] === '#') this.at--;
    if (!this.take(LINE_END)) return undefined;
    this.skipBlankLines();
    if (this.indent > parentIndent || (isInMap && this.indent === parentIndent && this.sees(DASH)))
      return this.block(parentIndent);
    this.countNode();
    return { type: 'scalar', style: 'plain', start, end: start, value: null };
  }

  private value(parentIndent: number): Node {
    const first = this.text[this.at];
    if (first === '|' || first === '>') return this.blockScalar(parentIndent);
    const node = this.flow(PLAIN);
    this.finishLine();
    if (node.type !== 'scalar' || node.style !== 'plain' || this.indent <= parentIndent) return node;
    // A plain scalar goes on over lines that are indented more deeply.
    while (this.indent > parentIndent) {
      if (this.text.slice(node.end, this.at).includes('#') || !this.take(MORE_PLAIN)) giveUp();
      node.end = this.at;
      this.finishLine();
    }
    node.value = foldLines(this.text.slice(node.start, node.end));
    return node;
  }

  private scalar(plain: RegExp): ScalarNode {
    this.countNode();
    const start = this.at;
    const isPlain = this.take(plain);
    if (!isPlain && !this.take(QUOTED)) giveUp();
    const written = this.text.slice(start, this.at);
    if (isPlain && isNotFinite(written)) giveUp();
    if (isPlain && plain === FLOW_PLAIN && !this.isJson && this.sees(TAB_IN_INDENTATION)) giveUp();
    const style = isPlain ? 'plain' : written[0] === '"' ? 'double' : 'single';
    const value = isPlain ? readPlainScalar(written) : quotedValue(written, this.isJson);
    return typeof value === 'object' && value !== null
      ? giveUp()
      : { type: 'scalar', style, start, end: this.at, value };
  }

  private blockScalar(parentIndent: number): ScalarNode {
    const start = this.at;
    if (!this.take(BLOCK_HEADER)) giveUp();
    const style = this.text[start] === '|' ? 'literal' : 'folded';
    const { value, end, next } = blockValue(this.text, this.at, parentIndent, style) ?? giveUp();
    this.at = next;
    this.skipBlankLines();
    return { type: 'scalar', style, start, end, value: this.text[start + 1] === '-' ? value : `${value}\n` };
  }

  /** Like Kubernetes' own parser, and unlike the library, this minds no indentation inside brackets or quotes. */
  private flow(plain: RegExp): Node {
    const start = this.at;
    const opener = this.text[start];
    if (opener === '*') return this.alias();
    if (opener === '&' && plain === FLOW_PLAIN)
      return this.named(() => (this.text[this.at] === '&' ? giveUp() : this.flow(plain)));
    if (opener !== '[' && opener !== '{') return this.scalar(plain);
    this.countNode();
    const closer = opener === '[' ? ']' : '}';
    const items: Node[] = [];
    const entries: Entry[] = [];
    this.nested(() => {
      for (this.at++, this.take(FLOW_GAP); this.text[this.at] !== closer; this.take(FLOW_GAP)) {
        if (opener === '[') items.push(this.flow(FLOW_PLAIN));
        else entries.push(this.flowEntry());
        this.take(FLOW_GAP);
        if (this.text[this.at] === ',') this.at++;
        else if (this.text[this.at] !== closer) giveUp();
      }
    });
    const end = ++this.at;
    return opener === '['
      ? { type: 'list', flow: true, items, dashes: [], start, end }
      : { type: 'map', flow: true, entries, start, end };
  }

  private flowEntry(): Entry {
    const key = this.scalar(FLOW_PLAIN);
    if (key.style !== 'plain') this.take(SPACES);
    if (this.text[this.at++] !== ':') giveUp();
    this.take(FLOW_GAP);
    return this.entry(key, this.flow(FLOW_PLAIN));
  }
}
