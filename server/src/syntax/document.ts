import QuickLRU from 'quick-lru';
import type { Span, Value } from '../data';
import { LimitExceeded } from './limits';
import { parseTree } from './parse-tree';
import type { Slip } from './slips/repair';
import { isJson } from './split';
import { columnOf } from './text';
import type { Node, SyntaxProblem, Tree } from './tree';
import { ValueReader, type DuplicateKey } from './tree-value';
import { WeakValues } from '../weak-values';

/** One YAML or JSON document, read as kubectl reads it. Spans count from the start of `text`. */
export interface YamlDocument {
  text: string;
  value: Value;
  problems: SyntaxProblem[];
  duplicates: DuplicateKey[];
  /**
   * Where kubectl stops reading and drops the rest: `...`, a directive, a `---` that it overlooks, or a key that
   * stands left of the first one.
   */
  earlyEnd?: Span;
  /** It is not YAML until a template engine has run. */
  isTemplate: boolean;
  /** Why it was not read, if it is past a limit. */
  limit?: string;
  /** Set by a reader that knows what the document should hold. */
  slips?: Slip[];
}

export interface ParsedDocument extends YamlDocument {
  root: Node | undefined;
  hasAliases: boolean;
}

/** The data and remarks of a document, without the tree: closed files keep only this. */
export function readDocument(text: string): YamlDocument {
  const parsed = parse(text);
  const { value, problems, duplicates, earlyEnd, isTemplate, limit } = parsed;
  // The search for slips is about to ask for the tree, and a broken document is slow to read.
  if (problems.length > 0) recent.set(text, parsed);
  return { text, value, problems, duplicates, earlyEnd, isTemplate, limit };
}

const shared = new WeakValues<YamlDocument>();

/** The same, and equal texts give one document, so nothing may change it. The renders of a repository repeat most of theirs. */
export function sharedDocument(text: string): YamlDocument {
  return shared.get(text) ?? shared.set(text, readDocument(text));
}

const recent = new QuickLRU<string, ParsedDocument>({ maxSize: 8 });

/** The document with its tree, for positions and edits. */
export function parseDocument(text: string): ParsedDocument {
  let parsed = recent.get(text);
  if (!parsed) recent.set(text, (parsed = parse(text)));
  return parsed;
}

function parse(text: string): ParsedDocument {
  try {
    return parseWithinLimits(text);
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    const nothing = {
      value: null,
      root: undefined,
      problems: [],
      duplicates: [],
      isTemplate: false,
      hasAliases: false,
    };
    return { ...nothing, text, limit: error.message };
  }
}

const END_MARKER = /^\.\.\.(?=\s|$)/m;
/** After content, a directive ends the document too. */
const ANY_END = /^(?:\.\.\.|(?<=\n)(?:---|%YAML|%TAG))(?=\s|$)/m;
const FIRST_CONTENT = /^[ \t]*[^#\s].*/m;
const MORE_CONTENT = /^(?!%YAML |%TAG |\.\.\.\s*$)[ \t]*[^#\s]/m;

function parseWithinLimits(text: string): ParsedDocument {
  const first = FIRST_CONTENT.exec(text);
  const directive = first && /^%(YAML|TAG)\s/.test(first[0]) ? first : null;
  const end = (directive ? END_MARKER : ANY_END).exec(text);
  const body = text.slice(0, end?.index).replace(/^-{4,}/, (dashes) => ' '.repeat(dashes.length));
  const losesContent = end !== null && MORE_CONTENT.test(text.slice(end.index + (end[0][0] === '%' ? 0 : 3)));

  const { tree, gaps } = parseTree(body);
  const isTemplate = gaps !== undefined && (gaps.length > 0 || /\{[{%]/.test(body));

  const outdented = outdentedKey(body, tree);

  const reader = new ValueReader(gaps);
  return {
    text,
    root: tree.root,
    hasAliases: tree.hasAliases,
    value: tree.root ? reader.read(tree.root) : null,
    duplicates: reader.duplicates,
    problems: isTemplate ? [] : [...refusedForms(body, text, directive), ...(outdented ? [] : tree.problems)],
    earlyEnd: outdented ?? (losesContent ? { start: end.index, end: end.index + end[0].length } : undefined),
    isTemplate,
  };
}

/** Such a key ends the document. If no object is complete by then, kubectl fails, and the syntax error stands. */
function outdentedKey(body: string, { root, problems }: Tree): Span | undefined {
  const span = problems[0]?.span;
  if (!span || root?.type !== 'map' || root.flow || problems.some((other) => other.span.start < root.end))
    return undefined;
  const column = columnOf(body, span.start);
  const isKey = /^ *\w[\w./-]*:(\s|$)/.test(body.slice(span.start - column, span.end + 2));
  const isObject = ['apiVersion', 'kind', 'metadata'].every((key) => root.entries.some(({ name }) => name === key));
  return isKey && isObject && column < columnOf(body, root.start) ? span : undefined;
}

/** What YAML allows and kubectl does not. */
function refusedForms(body: string, text: string, directive: RegExpExecArray | null): SyntaxProblem[] {
  const problems: SyntaxProblem[] = [];
  const refuse = (match: RegExpExecArray | null, message: string): void => {
    if (match) problems.push({ span: { start: match.index, end: match.index + match[0].length }, message });
  };
  const separator = /^---.*/.exec(text);
  const cause = separator?.[0].trim() === '---' ? 'this line ends in CR with no LF' : 'only a comment may follow "---"';
  refuse(separator, `invalid Yaml document separator: ${cause}`);
  refuse(directive, `kubectl does not accept ${directive?.[0].split(/\s/)[0]} directives`);
  // eslint-disable-next-line no-control-regex
  refuse(/[\0-\x08\x0B\x0C\x0E-\x1F]/.exec(body), 'control characters are not allowed');
  if (isJson(body.replace(/^(\s*\/\/.*\r?\n)+/, ''))) refuse(/(?<=^[ \t]*)\/\/.*/m.exec(body), 'JSON has no comments');
  return problems;
}
