// Which of a finding's fixes may be shown, in which order, and which of them may go on to the proof.
import type { FileEdit, Finding, OfferedFix } from '../model/finding';
import type { TextEdit } from '../syntax/text';
import { sparesTemplateCode } from './template-code';

/** The likeliest first, and those that only delete last. A fallback stays behind the fix that it stands in for. */
export function inOrder(fixes: readonly OfferedFix[]): OfferedFix[] {
  const deletes = (fix: OfferedFix): boolean =>
    (fixes.find(({ id }) => id === fix.fallbackFor) ?? fix).onlyDeletes === true;
  return fixes.toSorted((a, b) => Number(deletes(a)) - Number(deletes(b)));
}

/** Undefined if the fix cannot be written, or would harm template code. */
export function editsOf(
  uri: string,
  { start, end }: Finding,
  fix: OfferedFix,
  textOf: (uri: string) => string,
): FileEdit[] | undefined {
  const edits = fix.edits();
  const fault = { uri, start, end, text: textOf(uri).slice(start, end) };
  return edits?.every((edit) => sparesTemplateCode(textOf(edit.uri), edit, fault)) ? edits : undefined;
}

/** The fix that its rule calls the one right answer. Two such are no answer. */
export function onlyAnswerTo({ fixes }: Finding): OfferedFix | undefined {
  const [answer, rival] = fixes.filter(({ safe }) => safe);
  return rival ? undefined : answer;
}

/** The fixes that can be applied together: each that touches none before it. */
export function independent<T extends TextEdit>(fixes: readonly T[][]): T[][] {
  const chosen: T[][] = [];
  const isFree = (edit: T): boolean =>
    chosen.every((fix) => fix.every(({ start, end }) => edit.start > end || edit.end < start));
  for (const edits of fixes) if (edits.every(isFree)) chosen.push(edits);
  return chosen;
}
