// Values that their key calls a credential, in any file. They may go into a Secret where Leadline cannot see it, as
// through a remote chart. It goes by the text, because a slip is what brings such a line into a report.
import { columnOf } from '../syntax/text';
import { spanOf, type Marks } from './marks';

const NAME = String.raw`(?:passw(?:or)?d|passphrase|(?<!by|com|sur|over|under)pass|pwd|dsn|connection[_-]?string|(?<!ServiceAccount)token|(?:api|access|private|encryption|license|master|signing)[_-]?key|secret_key|(?:client|cookie|jwt|shared)[_-]?secret|client-key-data)`;
/** A mistyped colon will do. */
const AS_KEY = String.raw`\\?["']?[ \t]*[:=;：]`;
/** The `value` of an item that has it as its `name`, however that is typed. */
const AS_NAME = String.raw`["']?,?\s+(?:- )?["']?va[lue]+\b["']?[ \t]*[:=;：]?`;
const BEFORE_VALUE = new RegExp(String.raw`${NAME}(?:${AS_NAME}|${AS_KEY})[ \t]*`, 'gi');
const LOGIN_IN_URL = /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/]+(?=@)/g;
/** What follows a closing quote on its line is included, in case the value itself held a quote. */
const VALUE = /"(?:[^"\\\n]|\\.)*"(?=\s*[,}\]\n]|$)|.*/y;
const LONGEST_LINE = 500;
const BLOCK_HEADER = /^[|>][\d+-]*\s*(#.*)?$/;
const NO_CREDENTIAL = /^["']?(?:true|false|null|~|\{\}|\[\]|)["']?,?\s*(#.*)?$/i;

/** PEM, PGP and age. A block that has lost its last line goes as far as its base64 does. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]*PRIVATE KEY[A-Z ]*-----(?:(?:(?!-----)[^]){0,20000}-----END [A-Z\d ]+-----|(?:(?:\s|\\[nr])+[\w+/=]+(?![^\s\\"']))*)|AGE-SECRET-KEY-1\w+/g;
const ENCODED_PEM = /LS0tLS1CRUdJTi[\w+/]+=*/g;
const FLOW_MAP = /^\{\s*["']?[A-Za-z_]\w*["']?:\s/;
const FLOW_KEY = /[{,]\s*["']?[A-Za-z_][\w.-]*["']?:\s/g;

export const MAY_HOLD_CREDENTIAL = new RegExp(`${NAME}|://[^\\s/]*@|PRIVATE KEY|AGE-SECRET-KEY|LS0tLS1CRUdJTi`, 'i');

export function markCredentials(marks: Marks): void {
  const { text } = marks;
  for (const key of text.matchAll(PRIVATE_KEY)) marks.hide(spanOf(key));
  for (const pem of text.matchAll(ENCODED_PEM))
    if (Buffer.from(pem[0], 'base64').includes('PRIVATE KEY')) marks.hide(spanOf(pem));
  for (const { 0: password, index } of text.matchAll(LOGIN_IN_URL))
    marks.hide({ start: index, end: index + password.length });
  for (const { 0: before, index } of text.matchAll(BEFORE_VALUE)) {
    const start = (VALUE.lastIndex = index + before.length);
    const [value] = VALUE.exec(text)!;
    if (NO_CREDENTIAL.test(value)) continue;
    if (BLOCK_HEADER.test(value)) marks.hide({ start, end: endOfBlock(text, start) });
    else markOnLine(marks, start, value);
  }
}

/** The keys of a map in braces are field names, and the braces that end the line close it and the maps around it. */
function markOnLine(marks: Marks, start: number, value: string): void {
  const isMap = FLOW_MAP.test(value);
  const count = (text: string, signs: RegExp): number => text.match(signs)?.length ?? 0;
  const before = marks.text.slice(start - Math.min(columnOf(marks.text, start), LONGEST_LINE), start);
  const keys = isMap ? [...value.matchAll(FLOW_KEY)].map((key) => spanOf(key, start)) : [];
  let open = count(before + (isMap ? value : ''), /[{[]/g) - count(before, /[}\]]/g);
  let rest = value.trimEnd();
  while (open-- > 0 && /[}\]]/.test(rest.slice(-1))) rest = rest.slice(0, -1).trimEnd();
  const ends = [...keys.map((key) => key.start), start + rest.length];
  for (const [index, end] of ends.entries()) marks.hide({ start: keys[index - 1]?.end ?? start, end });
}

/** A line that has slipped to the left still belongs to the block, unless it reads as a key or an item. */
function endOfBlock(text: string, header: number): number {
  const line = text.slice(header - columnOf(text, header), header);
  const next = new RegExp(String.raw`\n {0,${line.search(/[^\s-]/)}}(?:- |["']?[\w./-]+["']?:\s)`, 'g');
  next.lastIndex = header;
  return next.exec(text)?.index ?? text.length;
}
