// The text of a document that is a Secret's value or goes into one. The document need not parse.
import QuickLRU from 'quick-lru';
import type { Span } from '../data';
import { nearMiss } from '../near-miss';
import { parseDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';
import { outerSpan } from '../syntax/strings';
import { lineEnd } from '../syntax/text';
import { resolve, type Entry, type MapNode, type Node } from '../syntax/tree';
import { markCredentials, MAY_HOLD_CREDENTIAL } from './credentials';
import { Marks, spanOf } from './marks';

/** With any slip in it. */
const SECRET_KIND = /\b[kind]{3,5}\W{1,8}S[ecrt]{4,6}(s|List)?\b/i;
const MAY_HOLD_SECRET = new RegExp(`${SECRET_KIND.source}|stringData|secretGenerator`, 'i');
const HEADER = ['apiVersion', 'kind', 'type', 'immutable'];
const FIELDS = [...HEADER, 'metadata', 'data', 'stringData', 'sops'];
const NAMING = ['name', 'generateName', 'namespace', 'resourceVersion', 'uid', 'creationTimestamp'];
const GENERATOR_FIELDS = [...HEADER, 'metadata', 'name', 'namespace', 'behavior', 'options', 'files', 'envs', 'env'];
const KEY = /^[\w./-]+$/;
const AFTER_EQUALS = /(?<==).+/g;
const LITERAL_KEY = /^["']?[\w.-]+=/;
const FILE_EXTENSION = /\.[a-z]{2,10}$/;
const DEEPEST_STRING = 3;

const known = new QuickLRU<string, Span[]>({ maxSize: 2000 });

export function secretSpansIn(text: string, depth = 0): Span[] {
  if (!MAY_HOLD_SECRET.test(text) && !MAY_HOLD_CREDENTIAL.test(text)) return [];
  if (!known.has(text)) {
    const marks = new Marks(text);
    if (MAY_HOLD_SECRET.test(text)) markDocument(marks, depth);
    markCredentials(marks);
    known.set(text, marks.spans());
  }
  return known.get(text)!;
}

function markDocument(marks: Marks, depth: number): void {
  const { text } = marks;
  const { root, problems, earlyEnd } = parseDocument(text);
  const isBroken = !root || root.type !== 'map' || problems.length > 0 || earlyEnd !== undefined;
  // Where a line has slipped, a value may stand anywhere. So all is secret but what is plainly something else.
  if (
    (root && isSecret(root)) ||
    ((isBroken || !textAt(root, 'kind')) && isAboutSecret(text) && (isBroken || entryAt(root, 'data')))
  ) {
    marks.hideAll();
    if (root?.type === 'map') showOpenFields(marks, root);
  } else if (root) markBelow(marks, root, depth);
  if (isBroken && /secretGenerator/i.test(text))
    for (const value of text.matchAll(AFTER_EQUALS)) marks.hide(spanOf(value));
}

/** Other kinds name Secrets too, as in `kind: Secret` beside a `name`. */
const isAboutSecret = (text: string): boolean =>
  /\bstringData\b/.test(text) || (SECRET_KIND.test(text) && /\bdata\b/.test(text));

function isSecret(node: Node): boolean {
  const kind = textAt(node, 'kind');
  // `stringData` also tells a Secret whose kind is mistyped or missing, and the template of one.
  if (entryAt(node, 'stringData')) return true;
  return SECRET_KIND.test(`kind: ${kind}`) && ['apiVersion', 'metadata', 'data'].some((key) => entryAt(node, key));
}

function markBelow(marks: Marks, node: Node, depth: number): void {
  if (node.type === 'list') for (const item of node.items) markBelow(marks, item, depth);
  else if (node.type === 'scalar') markInString(marks, node, depth);
  else if (node.type === 'map' && isSecret(node)) {
    marks.hide(node);
    showOpenFields(marks, node);
  } else if (node.type === 'map') {
    if (textAt(node, 'kind') === 'SecretGenerator') markLiterals(marks, node);
    for (const generator of itemsAt(node, 'secretGenerator')) markLiterals(marks, generator);
    if (entryAt(node, 'secretGenerator') || textAt(node, 'kind') === 'SecretGenerator') markStrayLiterals(marks, node);
    markJsonPatch(marks, node);
    for (const { value } of node.entries) markBelow(marks, value, depth);
  }
}

/** A patch, a chart's values or a whole manifest may be written in a string. */
function markInString(marks: Marks, node: Node, depth: number): void {
  if (node.type !== 'scalar' || typeof node.value !== 'string' || depth >= DEEPEST_STRING) return;
  if (!node.value.includes(':') || !MAY_HOLD_SECRET.test(node.value)) return;
  for (const { text, offset } of splitDocuments(node.value))
    for (const { start, end } of secretSpansIn(text, depth + 1))
      marks.hide(outerSpan(marks.text, node, { start: start + offset, end: end + offset }));
}

function markLiterals(marks: Marks, generator: Node): void {
  for (const { name, value } of generator.type === 'map' ? generator.entries : [])
    if (!GENERATOR_FIELDS.includes(name)) marks.hide(value);
  const literals = entryAt(generator, 'literals')?.value;
  if (!literals) return;
  marks.hide(literals);
  for (const literal of literals.type === 'list' ? literals.items : []) {
    marks.hide(resolve(literal));
    const key = LITERAL_KEY.exec(marks.text.slice(literal.start, literal.end))?.[0];
    if (key) marks.show({ start: literal.start, end: literal.start + key.length });
  }
}

/** A literal under another key, or at another level, is still one. Only `files` may have `KEY=file.ext`. */
function markStrayLiterals(marks: Marks, node: Node, field = ''): void {
  if (node.type === 'list') for (const item of node.items) markStrayLiterals(marks, item, field);
  else if (node.type === 'map') {
    for (const { name, key, value } of node.entries) {
      if (name === 'configMapGenerator') continue;
      const isLiteral = markAfterEquals(marks, key);
      if (isLiteral) marks.hide(value);
      else markStrayLiterals(marks, value, name);
    }
  } else if (field !== 'files' || !FILE_EXTENSION.test(textAt(node))) markAfterEquals(marks, node);
}

/** Returns whether the node is a `KEY=value`. */
function markAfterEquals(marks: Marks, { start, end }: Span): boolean {
  const key = LITERAL_KEY.exec(marks.text.slice(start, end))?.[0];
  if (key) marks.hide({ start: start + key.length, end });
  return key !== undefined;
}

function markJsonPatch(marks: Marks, node: MapNode): void {
  const target = entryAt(node, 'target')?.value;
  const isAimed = target !== undefined && textAt(target, 'kind') === 'Secret';
  const values = textAt(node, 'path').startsWith('/stringData') ? 'value' : isAimed ? 'patch' : undefined;
  const patch = values && entryAt(node, values)?.value;
  if (!patch) return;
  marks.hide(patch);
  for (const line of marks.text.slice(patch.start, patch.end).matchAll(/\b(?:op|path|from): +[\w/~.-]+|\bvalue:/g))
    marks.show(spanOf(line, patch.start));
}

function showOpenFields(marks: Marks, secret: MapNode): void {
  for (const { name, key, value } of secret.entries) {
    if (!FIELDS.includes(name) && !nearMiss(name, FIELDS)) continue;
    marks.show(key);
    if (HEADER.includes(name)) showLine(marks, value);
    else if (name === 'metadata') showMetadata(marks, value);
    else markValuesOf(marks, value);
  }
}

/** A `data` that has slipped to the right brings its values along, so only what belongs here is shown. */
function showMetadata(marks: Marks, metadata: Node): void {
  for (const entry of metadata.type === 'map' ? metadata.entries : []) {
    const { name, value } = entry;
    if (isPlainKey(marks.text, entry)) showKey(marks, entry);
    if (NAMING.includes(name)) showLine(marks, value);
    const isTags = ['labels', 'annotations'].includes(name) && !entryAt(value, 'data') && !entryAt(value, 'stringData');
    for (const tag of isTags && value.type === 'map' ? value.entries : []) {
      if (!isPlainKey(marks.text, tag)) continue;
      showKey(marks, tag);
      // kubectl and other tools keep a copy of the whole Secret in an annotation, as JSON.
      if (!textAt(tag.value).includes('{')) showLine(marks, tag.value);
    }
  }
}

function showLine(marks: Marks, node: Node): void {
  if (node.type === 'scalar' && node.end <= lineEnd(marks.text, node.start)) marks.show(node);
}

/** Hides the values of a map and leaves its keys. Below those, a key is part of a value that lacks its quotes. */
function markValuesOf(marks: Marks, node: Node): void {
  const map = resolve(node);
  marks.hide(map);
  for (const entry of map.type === 'map' ? map.entries : []) {
    marks.hide(resolve(entry.value));
    if (isPlainKey(marks.text, entry)) showKey(marks, entry);
  }
}

function showKey(marks: Marks, { key }: Entry): void {
  marks.show({ start: key.start, end: marks.text.indexOf(':', key.end) + 1 });
}

/** A parser also makes a key of a stray line, and of what follows a comma in braces. */
export function isPlainKey(text: string, { name, key }: Entry): boolean {
  return KEY.test(name) && /^\s*:(\s|["[{]|$)/.test(text.slice(key.end, key.end + 4));
}

export function entryAt(node: Node | undefined, key: string): Entry | undefined {
  const lower = key.toLowerCase();
  return node?.type === 'map' ? node.entries.findLast(({ name }) => name.toLowerCase() === lower) : undefined;
}

export function textAt(node: Node, key?: string): string {
  const value = key === undefined ? node : entryAt(node, key)?.value;
  return value?.type === 'scalar' ? String(value.value ?? '') : '';
}

export function itemsAt(node: Node, key: string): Node[] {
  const value = entryAt(node, key)?.value;
  return value?.type === 'list' ? value.items : value ? [value] : [];
}
