// A formatter that takes an unquoted template action for two maps writes it as `{ { .Values.name } }`.
import type { Span } from '../../../data';
import type { Fix } from '../../../model/rule';
import { replaceText } from '../../../syntax/edit';

/** A field of the template's data, or a call that only a chart makes. */
export const ACTION = String.raw`-? *(?:\$?\.[A-Za-z]|(?:include|tpl|printf) ["(.])[^{}=\n]*`;
const WHOLE_VALUE = new RegExp(String.raw`^([ -]*(?:[\w./-]+: +)?)\{ \{(${ACTION})\} \}(?= *(?:#.*)?$)`, 'gm');
const OF_CHART = /\.(?:Values|Release|Chart)\b|\b(?:include|tpl) /;

/** Each that is a whole value. Outside a chart the text must stay YAML, so the fix adds quotes. */
export function unquotedSplits(text: string): { span: Span; fixes: Fix[] }[] {
  return [...text.matchAll(WHOLE_VALUE)].map(({ 0: whole, 1: before, 2: action, index }) => {
    const span = { start: index + before!.length, end: index + whole.length };
    const joined = `{{${action}}}`;
    const meant = OF_CHART.test(joined) ? joined : `'${joined.replaceAll("'", "''")}'`;
    return { span, fixes: [{ id: 'join', title: 'Write double braces', edits: [replaceText(span, meant)] }] };
  });
}
