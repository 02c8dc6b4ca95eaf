// Values that their key calls a credential, in any file. They may go into a Secret where Leadline cannot see it, as
// through a remote chart. It goes by the text, because a slip is what brings such a line into a report.
import { columnOf } from '../syntax/text';
import type { Marks } from './marks';

const NAME = String.raw`(?:passw(?:or)?d|passphrase|_pass|(?<!ServiceAccount)token|(?:api|access|private|encryption)[_-]?key|secret_key|(?:client|cookie|jwt|shared)[_-]?secret|client-key-data)`;
/** A mistyped colon will do. */
const AS_KEY = String.raw`\\?["']?[ \t]*[:=;：]`;
/** The `value` of an item that has it as its `name`, however that is typed. */
const AS_NAME = String.raw`["']?,?\s+(?:- )?["']?va[lue]+\b["']?[ \t]*[:=;：]?`;
const BEFORE_VALUE = new RegExp(String.raw`${NAME}(?:${AS_NAME}|${AS_KEY})[ \t]*`, 'gi');
const LOGIN_IN_URL = /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/]+(?=@)/g;
/** What follows a closing quote on its line is included, in case the value itself held a quote. */
const VALUE = /"(?:[^"\\\n]|\\.)*"(?=\s*[,}\]\n]|$)|.*/y;
const BLOCK_HEADER = /^[|>][\d+-]*\s*(#.*)?$/;
const NO_CREDENTIAL = /^["']?(?:true|false|null|~|\{\}|\[\]|)["']?,?\s*(#.*)?$/i;

export const MAY_HOLD_CREDENTIAL = new RegExp(`${NAME}|://[^\\s/]*@`, 'i');

export function markCredentials(marks: Marks): void {
  const { text } = marks;
  for (const { 0: password, index } of text.matchAll(LOGIN_IN_URL))
    marks.hide({ start: index, end: index + password.length });
  for (const { 0: before, index } of text.matchAll(BEFORE_VALUE)) {
    const start = (VALUE.lastIndex = index + before.length);
    const [value] = VALUE.exec(text)!;
    if (NO_CREDENTIAL.test(value)) continue;
    marks.hide({ start, end: BLOCK_HEADER.test(value) ? endOfBlock(text, start) : start + value.length });
  }
}

/** A line that has slipped to the left still belongs to the block, unless it reads as a key or an item. */
function endOfBlock(text: string, header: number): number {
  const line = text.slice(header - columnOf(text, header), header);
  const next = new RegExp(String.raw`\n {0,${line.search(/[^\s-]/)}}(?:- |["']?[\w./-]+["']?:\s)`, 'g');
  next.lastIndex = header;
  return next.exec(text)?.index ?? text.length;
}
