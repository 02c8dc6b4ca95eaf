// From what is on offer to the text that goes in at the caret.
import type { Span, Value } from '../../data';
import { formatInline } from '../../syntax/format';
import { columnOf, indentAt, lineBreakOf, lineStart } from '../../syntax/text';
import type { PlacedCompletion } from '../completion';
import type { Site } from './site';
import { BLANK, SHARED_BLANK } from './skeleton';
import { withoutMark } from '../../syntax/byte-order-mark';

export type Placed = Pick<PlacedCompletion, 'span' | 'text' | 'snippet' | 'filterText'>;

const BLANKS = new RegExp(`[${BLANK}${SHARED_BLANK}]`, 'g');

function toSnippet(text: string): string {
  let count = 0;
  let shared: number | undefined;
  return text
    .replace(/[$\\]/g, '\\$&')
    .replace(BLANKS, (blank) => `$${blank === SHARED_BLANK ? (shared ??= ++count) : ++count}`);
}

/** The lines after the first start in `column`. In a snippet, the editor adds the indentation of the first. */
export function placeLines({ text }: Site, span: Span, lines: string[], column: number): Placed {
  const joined = (indent: number): string => lines.join(lineBreakOf(text) + ' '.repeat(indent));
  const gap = /[:-]/.test(text.charAt(span.start - 1)) ? ' ' : '';
  const base = Math.min(indentAt(text, span.start).length, columnOf(text, span.start));
  const written = gap + joined(column);
  const plain = written.replace(BLANKS, '');
  const snippet = plain === written ? undefined : toSnippet(gap + joined(Math.max(0, column - base)));
  return { span, text: plain, snippet };
}

/** Keys or items, moved into the column of those beside them. */
export function placeEntries(site: Site, lines: string[], filterText: string): Placed {
  const { text, caret } = site;
  const { start, end } = caret.span;
  const lead = withoutMark(text.slice(lineStart(text, start), start));
  const column = lead.trim() === '' ? (site.column ?? lead.length) : lead.length + Number(lead.endsWith('-'));
  const missing = lead.trim() === '' ? Math.max(0, column - lead.length) : 0;
  const surplus = Math.max(0, lead.length - column);
  const padded = lines.with(0, ' '.repeat(missing) + lines[0]);
  const placed = placeLines(site, { start: start - surplus, end }, padded, column);
  return { ...placed, filterText: ' '.repeat(surplus) + quoteAt(site) + filterText };
}

function quoteAt({ text, caret: { span } }: Site): string {
  return /^["']?/.exec(text.slice(span.start, span.end))![0];
}

/** In the quotes that were typed. */
export function spell(site: Site, value: Value): string {
  const quote = quoteAt(site);
  const quotes = quote === '' ? undefined : quote === '"' ? 'double' : 'single';
  return formatInline(value, { json: site.json, inFlow: site.caret.bracket !== undefined, quotes });
}

/** Text on the caret's line. */
export function placeInline(site: Site, text: string, label: string): Placed {
  const quote = quoteAt(site);
  return { ...placeLines(site, site.caret.span, [text], 0), filterText: quote + label + quote };
}
