// For a text that has no tree to compare: one that did not parse, or that is not YAML.
import type { Span } from '../data';
import { idlePropertiesBefore } from '../syntax/properties';
import { lineEnd } from '../syntax/text';
import { isBlockScalar, type Node } from '../syntax/tree';
import { isFreeText } from './kept-values';
import { isLeaf, type FoundKey, type Outline } from './outline';
import { isChanged } from './surroundings';

const COMMENT_OR_WORD = /#.*|[^\s\-:,"'[\]{}]+/g;
const EMPTY_AT_LINE_END = /(?<=: +)(null|~|\[\]|\{\}|""|'')(?= *(\r?\n|$))/g;
const STRAY_DASH = /(?<=\n *)- /g;

/** Each mark as the one that it may have been typed for. */
function marksIn(gap: string): string {
  return gap
    .replace(/[=;,：]/g, ':')
    .replace(/[“”„'‘’]/g, '"')
    .replace(/[–—−•.]/g, '-')
    .replace(/\s/g, '');
}

function onlyAddsMarks(before: string, after: string): boolean {
  const marks = marksIn(after);
  let next = 0;
  return [...marksIn(before.replace(EMPTY_AT_LINE_END, '').replace(STRAY_DASH, ''))].every(
    (mark) => (next = marks.indexOf(mark, next) + 1) > 0,
  );
}

function contentOf(node: Node): Span {
  const quotes = node.type === 'scalar' && node.style !== 'plain' && !isBlockScalar(node) ? 1 : 0;
  return { start: node.start + quotes, end: node.end - quotes };
}

/** One document of a repaired text. */
export interface Repaired {
  offset: number;
  outline: Outline;
}

/**
 * Finds every key, value and comment of the repaired text in the text as it was typed, whole and in order. Undefined
 * unless they are all that it held, apart from white space and marks that the repair has kept too.
 */
export function keysAsTyped(before: string, after: string, documents: readonly Repaired[]): FoundKey[] | undefined {
  const found: FoundKey[] = [];
  let [typed, repaired] = [0, 0];
  const match = (start: number, end: number): boolean => {
    const at = before.indexOf(after.slice(start, end), typed);
    if (at < 0 || !onlyAddsMarks(before.slice(typed, at), after.slice(repaired, start))) return false;
    [typed, repaired] = [at + end - start, end];
    return true;
  };
  const matchUpTo = (limit: number, from = repaired): boolean =>
    [...after.slice(from, limit).matchAll(COMMENT_OR_WORD)].every(({ 0: word, index }) =>
      match(from + index, from + index + word.length),
    );

  for (const { offset, outline } of documents) {
    for (const part of outline.parts) {
      for (const node of [part.entry?.key, part.value]) {
        const { start, end } = node && isLeaf(node) ? contentOf(node) : { start: 0, end: 0 };
        if (start === end) continue;
        if (!matchUpTo(offset + start) || !match(offset + start, offset + end)) return undefined;
        if (node === part.entry?.key) found.push({ part, outline, was: typed - (end - part.start) });
      }
    }
  }
  return matchUpTo(after.length) && onlyAddsMarks(before.slice(typed), after.slice(repaired)) ? found : undefined;
}

/** What was typed on a key's line after the key. */
function typedAfter(before: string, { part, was }: FoundKey): string {
  const keyEnd = was + part.entry!.key.end - part.start;
  return before.slice(keyEnd, lineEnd(before, keyEnd));
}

/** In free text, such as a password, an odd quote or bracket may be part of the value. So that must stay as it was typed. */
export function altersFreeText(before: string, { part, outline, was }: FoundKey): boolean {
  const { entry, value, path } = part;
  if (!isFreeText(path) || value.type !== 'scalar' || value.style === 'plain') return false;
  const typed = before.slice(was + entry!.key.end - part.start).replace(/^\s*[:=;：]?\s*/, '');
  const line = typed.slice(0, lineEnd(typed, 0)).trimEnd();
  return (
    !typed.replace(/^[&!]\S* +/, '').startsWith(outline.text.slice(value.start, value.end)) && line !== value.value
  );
}

/**
 * Whether a new space after a colon may cut one value in two: a URL, a path, an address, a time, a name such as
 * `arn:aws:s3`, or the value of the key above.
 */
export function maySplitValue(before: string, found: FoundKey): boolean {
  const { part, outline } = found;
  const { key, name } = part.entry!;
  const rest = /^:(\S+)/.exec(typedAfter(before, found))?.[1];
  if (rest === undefined || key.style !== 'plain') return false;
  if (rest.startsWith('//')) return true;
  if (part.parentSchema?.properties?.[name] || /^["'[{]/.test(rest)) return false;
  const isPort = /^\d+(\/|$)/.test(rest) && /\.|^localhost$/.test(name);
  const isDrive = name.length === 1 && /^[\\/]/.test(rest);
  if (isPort || isDrive || /^\d+$/.test(name) || /^[^:]*:(?!\/\/)|@/.test(rest)) return true;
  const above = outline.parts[outline.parts.indexOf(part) - 1]?.value;
  return above?.type === 'scalar' && (above.start === above.end || /[,\\]/.test(outline.text[above.end - 1]!));
}

/** Where any key may stand, a line with no colon may be the rest of the value above, and `redis:6379` an address. */
export function makesKeyOfText(before: string, found: FoundKey): boolean {
  const { part } = found;
  const { name } = part.entry!;
  const rest = typedAfter(before, found);
  const isAddress = /^:\d/.test(rest) && name === name.toLowerCase();
  return isFreeText(part.path.slice(0, -1)) && (isAddress || !/^ *[:=;：]/.test(rest));
}

/** As in `value := b`, where the second sign may belong to either side. */
export function leavesSignInValue(before: string, found: FoundKey): boolean {
  const { part, outline } = found;
  const rest = typedAfter(before, found);
  return !/^ *:\s/.test(rest) && /^[:=]/.test(outline.text.slice(part.value.start, part.value.end));
}

/** Whether changed lines may be those of a file whose `|` was forgotten: they fold, or follow a key with no value. */
export function mayLackBar({ text, parts }: Outline, changes: readonly Span[]): boolean {
  return parts.some((part) => {
    const { path, value, parent, start } = part;
    if (!isFreeText(path) || !isChanged(part, text, changes)) return false;
    const isFolded =
      value.type === 'scalar' && value.style === 'plain' && text.slice(value.start, value.end).includes('\n');
    const above = parent.type === 'map' ? parent.entries.filter(({ key }) => key.start < start) : [];
    return isFolded || above.some((entry) => entry.value.start === entry.value.end);
  });
}

/** Whether a changed item was typed as `-9` or `-v`, where the dash may be its own. */
export function takesDashOfValue(before: string, { text, parts }: Outline, changes: readonly Span[]): boolean {
  return parts.some((part) => {
    const { entry, value, path } = part;
    if (entry || value.type !== 'scalar' || !isChanged(part, text, changes)) return false;
    const written = text.slice(value.start, value.end);
    const wasJoined = before.split('\n').some((line) => line.trimStart().startsWith(`-${written}`));
    return wasJoined && value.style === 'plain' && (isFreeText(path) || typeof value.value === 'number');
  });
}

/** Whether a changed line holds free text whose first word YAML takes for an anchor or a tag, and drops. */
export function dropsFirstWord({ text, parts }: Outline, changes: readonly Span[]): boolean {
  return parts.some(
    (part) =>
      (isFreeText(part.path) || part.path.at(-2) === 'annotations') &&
      isChanged(part, text, changes) &&
      idlePropertiesBefore(text, part.value) !== undefined,
  );
}

/** For a resolv.conf, in which neither case nor a repeat says anything: the same words are there, and no others. */
export function keepsWords(before: string, after: string): boolean {
  const wordsIn = (text: string): string => {
    const words = text
      .toLowerCase()
      .replaceAll('=', ':')
      .split(/[\s,;#]+/);
    return [...new Set(words.filter(Boolean))].sort().join(' ');
  };
  return wordsIn(before) === wordsIn(after);
}
