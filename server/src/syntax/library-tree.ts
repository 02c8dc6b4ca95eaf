import type * as Yaml from 'yaml';
import type { Span } from '../data';
import { LimitExceeded, LIMITS } from './limits';
import { isNotFinite, readPlainScalar } from './scalars';
import type { Entry, ListNode, MapNode, Node, ScalarNode, ScalarStyle, Tree } from './tree';

const STYLES: Record<Yaml.Scalar.Type, ScalarStyle> = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_LITERAL: 'literal',
  BLOCK_FOLDED: 'folded',
};

// The failsafe schema leaves scalars as text for kubectl's reading. The library's check for repeated keys is quadratic.
const OPTIONS = { schema: 'failsafe', uniqueKeys: false, keepSourceTokens: true, resolveKnownTags: false } as const;

// Loading it takes as long as the quick reader needs for a few hundred files, and many runs never need it.
let yaml: typeof Yaml;

export function libraryTree(text: string): Tree {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  yaml ??= require('yaml');
  const [document] = new yaml.Composer(OPTIONS).compose(tokensWithinLimits(text), true, text.length);
  return new TreeBuilder(text).build(document!);
}

function* tokensWithinLimits(text: string): Generator<Yaml.CST.Token> {
  const parser = new yaml.Parser();
  let count = 0;
  for (const lexeme of new yaml.Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting) throw new LimitExceeded(`it is nested more than ${LIMITS.nesting} deep`);
    if (++count > LIMITS.documentTokens) throw LimitExceeded.tooManyTokens();
  }
  yield* parser.end();
}

class TreeBuilder {
  private readonly tree: Tree = { root: undefined, problems: [], hasAliases: false };
  private readonly anchors = new Map<string, Node | undefined>();

  constructor(private readonly text: string) {}

  build(document: Yaml.Document.Parsed): Tree {
    for (const { pos, message } of document.errors) this.complain({ start: pos[0], end: pos[1] }, message, true);
    if (document.contents) this.tree.root = this.node(document.contents, false);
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
    const node = yaml.isMap(source)
      ? this.map(source)
      : yaml.isSeq(source)
        ? this.list(source)
        : this.scalar(source, inFlow);
    if (source.anchor) this.anchors.set(source.anchor, node);
    return node;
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
    const node: ScalarNode = { type: 'scalar', style, start, end: start + written.length, value: source.source ?? '' };
    const text = String(node.value);
    const tag = source.tag?.replace('tag:yaml.org,2002:', '!!');
    if (tag === '!!binary') node.value = Buffer.from(text, 'base64').toString();
    else if (tag ? /^!!(int|float|bool|null)$/.test(tag) : style === 'plain') node.value = readPlainScalar(text);

    // Valid YAML that Kubernetes' parser refuses.
    if (style === 'plain' && inFlow && text.startsWith(':')) {
      this.complain(node, 'Inside [ ] or { }, a value that starts with a colon needs quotes');
    } else if (style === 'plain' && !tag && isNotFinite(text)) {
      this.complain(node, `${text} cannot be converted to JSON; quote it`);
    }
    return node;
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
      entries.push({
        name: String(name.value),
        key: { ...name, start: key.start, end: key.end },
        value: value ?? { type: 'scalar', style: 'plain', start: key.end, end: key.end, value: null },
      });
    }
    const start = flow ? source.range[0] : (entries[0]?.key.start ?? source.range[0]);
    return { type: 'map', flow, entries, start, end: flow ? source.range[1] : (entries.at(-1)?.value.end ?? start) };
  }

  private list(source: Yaml.YAMLSeq.Parsed): ListNode {
    const flow = source.flow === true;
    const items = source.items.map((item) => this.node(item, flow));
    const dashes =
      source.srcToken?.type === 'block-seq'
        ? source.srcToken.items.flatMap((item) => item.start.find(({ type }) => type === 'seq-item-ind')?.offset ?? [])
        : [];
    const start = dashes[0] ?? source.range[0];
    return { type: 'list', flow, items, dashes, start, end: flow ? source.range[1] : (items.at(-1)?.end ?? start) };
  }
}
