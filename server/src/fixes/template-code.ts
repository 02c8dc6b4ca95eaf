// Rules read a template with its code masked, so an edit that is written from their data may have lost that code.
import QuickLRU from 'quick-lru';
import type { Span } from '../data';
import type { FileEdit } from '../model/finding';
import type { Place } from '../model/place';
import { UNKNOWN_VALUE } from '../render/gitops/fields';
import { actionsIn, MASKED_ACTION } from '../syntax/templates';
import { lineEnd, lineStart, type TextEdit } from '../syntax/text';

export interface Fault extends Place {
  /** What is underlined. */
  text: string;
}

const recent = new QuickLRU<string, Span[]>({ maxSize: 4 });

function actionsAt(text: string, { start, end }: Span): Span[] {
  let actions = recent.get(text);
  if (!actions) recent.set(text, (actions = actionsIn(text)));
  return actions.filter((action) => action.start <= end && action.end >= start);
}

export function touchesTemplateCode(text: string, span: Span): boolean {
  return actionsAt(text, span).length > 0;
}

/**
 * Whether an edit writes no mask, and leaves each action as it was.
 * @param fault A finding on an action itself, such as a misspelt variable, may be mended inside that action.
 */
export function sparesTemplateCode(text: string, edit: FileEdit, fault: Fault): boolean {
  const actions = actionsAt(text, edit);
  const start = lineStart(text, Math.min(edit.start, actions[0]?.start ?? Infinity));
  const end = lineEnd(text, Math.max(edit.end, actions.at(-1)?.end ?? 0));
  const [before, after] = [
    text.slice(start, end),
    text.slice(start, edit.start) + edit.text + text.slice(edit.end, end),
  ];
  if (masksIn(after) > masksIn(before)) return false;
  if (edit.uri === fault.uri && actions.some((action) => mendsFrom(action, edit, fault))) return true;
  return actions.every((action) => {
    const code = text.slice(action.start, action.end);
    return after.split(code).length >= before.split(code).length || isRenamed(code, before, after, fault);
  });
}

function mendsFrom(action: Span, edit: TextEdit, fault: Span): boolean {
  const isInside = edit.start > action.start && edit.end < action.end;
  return isInside && fault.start >= action.start && fault.end <= action.end;
}

/** A finding on the name of a variable may be mended in each of its uses too. */
function isRenamed(code: string, before: string, after: string, { text }: Fault): boolean {
  return code === `\${${text.replace(/^["']|["']$/g, '')}}` && actionsIn(after).length === actionsIn(before).length;
}

function masksIn(text: string): number {
  return text.split(MASKED_ACTION).length + text.split(UNKNOWN_VALUE).length;
}
