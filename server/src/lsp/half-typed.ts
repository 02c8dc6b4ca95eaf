import type { PlainFinding } from '../analysis/plain-finding';
import { lineEnd, lineStart } from '../syntax/text';

/** These stand on a line until its key, its colon or its closing quote is there. */
const OF_FORM = /^(manifest\/|api\/unknown-kind$)/;
const UNFINISHED = /^$|[^\p{L}\d\])}]$|^\d+(\.\d+){1,2}$|^(t|tr|tru|f|fa|fal|fals)$/u;
/** YAML reads these as booleans, and many words start with them. */
const SHORT_BOOLEAN = /^(y|n|no|on|off)$/i;
const KEY_BEGUN = /^\s*(- +)*[\w./-]*(:\s*)?$/;
const UNIT_TO_COME = /(cpu|memory|storage|sizeLimit|hugepages-\w+)["']?: +["']?[\d.]+[KMGTPE]?$/;

/** A key with no value yet, an open list, map or block of text, or an apiVersion, which its kind follows. */
const GOES_ON_BELOW = /[:[{,|>-]\s*$|^apiVersion:/;
/** What completion leaves for a value: a space after a key or a dash, or a line with only its indentation. */
const BLANK = /([:-] |^ +)(?=\r?$)/m;

export const isBlank = (line: string): boolean => BLANK.test(line);

/** Of inserted text, what stands before the caret. Undefined for several lines with no blank, as in a paste or a fix. */
export function typedPart(inserted: string): string | undefined {
  if (!inserted.trim().includes('\n')) return inserted;
  const blank = BLANK.exec(inserted);
  return blank ? inserted.slice(0, blank.index + blank[0].length) : undefined;
}

function textBetween(finding: PlainFinding, text: string, caret: number): string {
  return text.slice(Math.min(finding.start, caret), Math.max(finding.start, caret));
}

/** Whether a finding on another line than the caret's is only about what its object does not have yet. */
export function isYetToBeTyped(finding: PlainFinding, text: string, caret: number): boolean {
  if (/^---/m.test(textBetween(finding, text, caret))) return false;
  const end = lineEnd(text, finding.start);
  const line = text.slice(lineStart(text, finding.start), end);
  if (finding.tags.includes('incomplete') || isBlank(line)) return true;
  if (caret <= end) return false;
  const below = text
    .slice(end, lineEnd(text, caret))
    .split('\n')
    .filter((each) => each.trim() !== '');
  if (below.length === 0 && GOES_ON_BELOW.test(line)) return true;
  // A finding on the map that is being filled is about what that lacks. One on its key, such as a misspelling, has a fix.
  const depthOf = (each: string): number => each.search(/[^ -]/);
  const holdsCaret = /:\s*$/.test(line) && below.every((each) => depthOf(each) > depthOf(line));
  return holdsCaret && finding.fixes.length === 0;
}

/** Whether typing on at the caret may well cure a new finding. Any other is shown at once. */
export function isHalfTyped(finding: PlainFinding, text: string, caret: number): boolean {
  const between = textBetween(finding, text, caret);
  if (/^---/m.test(between)) return false;
  const line = text.slice(text.lastIndexOf('\n', caret - 1) + 1, caret);
  if (finding.tags.includes('incomplete') || UNIT_TO_COME.test(line)) return true;
  if (KEY_BEGUN.test(line) && /^[ \t]*(\r?\n|$)/.test(text.slice(caret))) return true;
  // An object that is being written from the top is not whole yet.
  if (between.includes('\n')) return /^\s*(\n---|$)/.test(text.slice(caret));
  return isUnfinishedValue(finding, text, caret);
}

function isUnfinishedValue({ rule, start, end, expected = [] }: PlainFinding, text: string, caret: number): boolean {
  if (OF_FORM.test(rule)) return true;
  if (caret > end) return /^:\s*$/.test(text.slice(end, caret));
  if (caret < start || !/^["'\]}\s]*$/.test(text.slice(caret, end))) return false;
  const typed = /[^\s"'[{,]*$/.exec(text.slice(start, caret))![0];
  const goesOn = (value: string): boolean => value.length > typed.length && value.startsWith(typed);
  return UNFINISHED.test(typed) || SHORT_BOOLEAN.test(typed) || expected.some(goesOn);
}
