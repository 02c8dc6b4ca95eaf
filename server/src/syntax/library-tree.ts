import type * as Yaml from 'yaml';
import type { Span } from '../data';
import {
  withAnyIndentation,
  withBlockHeadersJoined,
  withKubernetesTokens,
  withMarksHidden,
  withMarksShown,
} from './leniency';
import { LimitExceeded, LIMITS } from './limits';
import { quotedValue } from './quoted';
import { isNotFinite, readPlainScalar } from './scalars';
import { isJson, isStrictJson } from './split';
import { misplacedTab, type TabZone } from './tabs';
import {
  isBlockScalar,
  isMerge,
  isMergeable,
  type Entry,
  type ListNode,
  type MapNode,
  type Node,
  type ScalarNode,
  type ScalarStyle,
  type Tree,
} from './tree';

const STYLES: Record<Yaml.Scalar.Type, ScalarStyle> = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_LITERAL: 'literal',
  BLOCK_FOLDED: 'folded',
};

// The failsafe schema leaves scalars as text for kubectl's reading. The library's check for repeated keys is quadratic.
const OPTIONS = { schema: 'failsafe', uniqueKeys: false, keepSourceTokens: true, resolveKnownTags: false } as const;

const MAY_BE_INDENTATION = /^Missing closing|sufficiently indented/;
/** Kubernetes needs no space before such a comment, and its escapes are its own. */
const NOT_AN_ERROR = /^Comments must be separated|^Invalid escape/;
const UNSPACED_ANCHOR = /^Tags and anchors must be separated/;
const DEEP_BLANK_LINES = /^Block scalars with more-indented leading empty lines/;
const LONGEST_KEY = 1024;

// Loading it takes as long as the quick reader needs for a few hundred files, and many runs never need it.
let yaml: typeof Yaml;

export function libraryTree(text: string): Tree {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  yaml ??= require('yaml');
  // Where a quote or a bracket is really left open, indentation is what tells the place and saves the rest.
  const strict = treeFrom(text, new yaml.Lexer());
  const retries = [
    ...(strict.problems.some(({ message }) => MAY_BE_INDENTATION.test(message)) ? [text] : []),
    ...(strict.problems.some(({ span }) => /[|>]/.test(text.charAt(span.start))) ? [withBlockHeadersJoined(text)] : []),
  ];
  for (const retry of retries) {
    const lenient = treeFrom(retry, withAnyIndentation(new yaml.Lexer()));
    if (!lenient.problems.some(({ isInvalidYaml }) => isInvalidYaml)) return lenient;
  }
  return strict;
}

function treeFrom(text: string, lexer: Yaml.Lexer): Tree {
  const [document] = new yaml.Composer(OPTIONS).compose(tokensWithinLimits(text, lexer), true, text.length);
  return new TreeBuilder(text).build(document!);
}

function* tokensWithinLimits(text: string, lexer: Yaml.Lexer): Generator<Yaml.CST.Token> {
  const parser = new yaml.Parser();
  let count = 0;
  for (const lexeme of withKubernetesTokens(lexer).lex(withMarksHidden(text))) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting) throw new LimitExceeded(`it is nested more than ${LIMITS.nesting} deep`);
    if (++count > LIMITS.documentTokens) throw LimitExceeded.tooManyTokens();
  }
  yield* parser.end();
}

class TreeBuilder {
  private readonly tree: Tree = { root: undefined, problems: [], hasAliases: false };
  private readonly anchors = new Map<string, Node | undefined>();
  private readonly scalarZones: TabZone[] = [];
  private readonly bracketZones: TabZone[] = [];
  /** Of the innermost map or list that is not in brackets. */
  private indent = -1;
  private isStrictJson?: boolean;
  /** The library has refused the text. */
  private hasErrors = false;

  constructor(private readonly text: string) {}

  build(document: Yaml.Document.Parsed): Tree {
    for (const { pos, message } of document.errors) {
      const endsAnchor = UNSPACED_ANCHOR.test(message) && /[?:%@`]/.test(this.text.charAt(pos[0]));
      if (!NOT_AN_ERROR.test(message) && !endsAnchor)
        this.complain({ start: pos[0], end: pos[1] }, withMarksShown(message), true);
    }
    this.hasErrors = this.tree.problems.length > 0;
    if (document.contents) this.tree.root = this.node(document.contents, false);
    if (this.tree.problems.length === 0 && !isJson(this.text)) {
      const tab = misplacedTab(this.text, this.scalarZones, this.bracketZones);
      if (tab) this.tree.problems.push(tab);
    }
    return this.tree;
  }

  private complain({ start, end }: Span, message: string, isInvalidYaml = false): void {
    const span = { start: Math.min(start, this.text.length), end: Math.min(Math.max(start, end), this.text.length) };
    this.tree.problems.push({ span, message, isInvalidYaml });
  }

  private node(source: Yaml.ParsedNode, inFlow: boolean): Node {
    if (yaml.isAlias(source)) return this.alias(source);
    // While its own content is read an anchor names nothing, so a cycle cannot form.
    if (source.anchor) this.anchors.set(source.anchor, undefined);
    if (source.anchor) this.checkAnchorName(source.anchor, source.range[0]);
    const { indent } = this;
    const token = source.srcToken;
    if (token?.type === 'block-map' || token?.type === 'block-seq') this.indent = token.indent;
    const node = yaml.isMap(source)
      ? this.map(source)
      : yaml.isSeq(source)
        ? this.list(source)
        : this.scalar(source, inFlow);
    if (source.anchor) this.anchors.set(source.anchor, node);
    this.indent = indent;
    if (!inFlow && 'flow' in node && node.flow)
      this.bracketZones.push({ start: node.start, end: node.end, fromColumn: 0 });
    return node;
  }

  private checkAnchorName(name: string, before: number): void {
    if (/^[\w-]+$/.test(name)) return;
    const start = Math.max(this.text.lastIndexOf(`&${withMarksShown(name)}`, before), 0);
    this.complain(
      { start, end: start + name.length + 1 },
      `The name of an anchor may hold only letters, digits, "-" and "_"`,
    );
  }

  private alias({ source: name, range: [start, end] }: Yaml.Alias.Parsed): Node {
    this.tree.hasAliases = true;
    const target = this.anchors.get(name);
    if (target) return { type: 'alias', start, end, target };
    const message = this.anchors.has(name)
      ? `anchor '${name}' value contains itself`
      : `unknown anchor '${name}' referenced`;
    this.complain({ start, end }, message, !this.anchors.has(name));
    return { type: 'scalar', style: 'plain', start, end, value: null };
  }

  private scalar(source: Yaml.Scalar.Parsed, inFlow: boolean): ScalarNode {
    const style = STYLES[source.type ?? 'PLAIN'];
    const [start] = source.range;
    const written = this.text.slice(start, source.range[1]).trimEnd();
    const node: ScalarNode = {
      type: 'scalar',
      style,
      start,
      end: start + written.length,
      value: withMarksShown(source.source ?? ''),
    };
    if (style === 'double' && /^"[^]*\\[^]*"$/.test(written)) this.readEscapes(node, written);
    if (isBlockScalar(node)) this.readCommentsOnly(node, written);
    this.scalarZones.push(this.tabZone(node, source.range[1]));
    const text = String(node.value);
    const tag = source.tag?.replace('tag:yaml.org,2002:', '!!');
    if (tag === '!!binary') node.value = Buffer.from(text, 'base64').toString();
    else if (tag ? /^!!(int|float|bool|null)$/.test(tag) : style === 'plain') node.value = readPlainScalar(text);

    // Valid YAML that Kubernetes' parser refuses.
    if (style === 'plain' && inFlow && text.startsWith(':')) {
      this.complain(node, 'Inside [ ] or { }, a value that starts with a colon needs quotes');
    } else if (style === 'plain' && inFlow && text.includes('?', 1)) {
      this.complain(node, 'Inside [ ] or { }, a value with a question mark needs quotes');
    } else if (style === 'plain' && !tag && isNotFinite(text)) {
      this.complain(node, `${text} cannot be converted to JSON; quote it`);
    } else if (source.type?.startsWith('BLOCK')) {
      this.refuseTab(
        /[^\d\s]+(?:[ \t][^\n]*)?\r?\n[ \r\n]*\t/y,
        start,
        'The first line of a block may not start with a tab',
      );
    }
    return node;
  }

  /** The deepest of its leading blank lines sets a block's indentation, so comments left of that are not in it. */
  private readCommentsOnly(node: ScalarNode, written: string): void {
    const { problems } = this.tree;
    if (problems.length === 0 || /\n *[^\s#]/.test(written)) return;
    const index = problems.findIndex(
      ({ span, message }) => span.start >= node.start && span.start <= node.end && DEEP_BLANK_LINES.test(message),
    );
    if (index < 0) return;
    problems.splice(index, 1);
    node.value = written[1] === '+' ? /^\n*/.exec(String(node.value).replaceAll(' ', ''))![0] : '';
    node.end = node.start + written.search(/\s/);
  }

  private tabZone(node: ScalarNode, end: number): TabZone {
    const { start } = node;
    if (isBlockScalar(node)) {
      const block = this.text.slice(start, end);
      const stated = /^.[-+]?(\d)/.exec(block)?.[1];
      const found = /\n( *)[^ \r\n]/.exec(block)?.[1]!.length ?? 0;
      return { start, end, fromColumn: stated ? this.indent + Number(stated) : Math.max(found, this.indent + 1) };
    }
    if (node.style !== 'plain' || node.end === start) return { start, end: node.end, fromColumn: 0 };
    // The blank space after a plain value is read with it, in case the value goes on.
    const blank = /[ \t\r\n]*/y;
    blank.lastIndex = node.end;
    return { start, end: node.end + blank.exec(this.text)![0].length, fromColumn: this.indent + 1 };
  }

  private readEscapes(node: ScalarNode, written: string): void {
    const value = quotedValue(written, isJson(this.text));
    if (typeof value === 'string') return void (node.value = value);
    const start = node.start + value.offset;
    this.complain({ start, end: start + value.escape.length }, `found unknown escape character in ${value.escape}`);
  }

  private refuseTab(upToTab: RegExp, from: number, message: string): void {
    upToTab.lastIndex = from;
    if (upToTab.test(this.text)) this.complain({ start: upToTab.lastIndex - 1, end: upToTab.lastIndex }, message);
  }

  private map(source: Yaml.YAMLMap.Parsed): MapNode {
    const flow = source.flow === true;
    const entries: Entry[] = [];
    for (const pair of source.items) {
      const key = pair.key && this.node(pair.key, flow);
      const value = pair.value && this.node(pair.value, flow);
      const name = key?.type === 'alias' ? key.target : key;
      if (name?.type !== 'scalar') {
        if (key) this.complain(key, 'A key must be a plain value');
        continue;
      }
      if (name.value === null) this.complain(key, 'A key may not be null');
      else this.checkKeyReachesColon(key, pair.srcToken, flow);
      entries.push({
        name: String(name.value),
        key: { ...name, start: key.start, end: key.end },
        value: value ?? { type: 'scalar', style: 'plain', start: key.end, end: key.end, value: null },
      });
      if (isMerge(entries.at(-1)!) && !isMergeable(entries.at(-1)!.value))
        this.complain(key, 'map merge requires map or sequence of maps as the value');
    }
    const start = flow ? source.range[0] : (entries[0]?.key.start ?? source.range[0]);
    return { type: 'map', flow, entries, start, end: flow ? source.range[1] : (entries.at(-1)?.value.end ?? start) };
  }

  private checkKeyReachesColon(key: Span, item: Yaml.CST.CollectionItem | undefined, inFlow: boolean): void {
    const colon = item?.sep?.find(({ type }) => type === 'map-value-ind')?.offset;
    if (colon === undefined || item!.start.some(({ type }) => type === 'explicit-key-ind')) return;
    const isTooLong = colon - key.start > LONGEST_KEY;
    if (!isTooLong && !this.text.slice(key.start, colon).includes('\n')) return;
    if ((this.isStrictJson ??= isStrictJson(this.text)) || this.hasErrors) return;
    const message = isTooLong
      ? `A key may have at most ${LONGEST_KEY} characters`
      : 'A key and its colon must be on one line';
    this.complain(key, message, !inFlow);
  }

  private list(source: Yaml.YAMLSeq.Parsed): ListNode {
    const flow = source.flow === true;
    const items = source.items.map((item) => this.node(item, flow));
    const dashes =
      source.srcToken?.type === 'block-seq'
        ? source.srcToken.items.flatMap((item) => item.start.find(({ type }) => type === 'seq-item-ind')?.offset ?? [])
        : [];
    for (const dash of dashes) this.refuseTab(/- *\t/y, dash, 'A tab may not follow the dash of a list item');
    const start = dashes[0] ?? source.range[0];
    return { type: 'list', flow, items, dashes, start, end: flow ? source.range[1] : (items.at(-1)?.end ?? start) };
  }
}
