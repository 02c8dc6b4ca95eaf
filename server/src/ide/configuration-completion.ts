// Completion in .leadline.yaml. It goes by lines, because a line that is being typed seldom parses.
import { ruleKeys } from '../config/rule-levels';
import { RULES } from '../engine/rules';
import { lineBreakOf, lineEnd, lineStart, withoutBareCr } from '../syntax/text';
import type { PlacedCompletion } from './completion';
import { CONFIGURATION_KEYS, HELM_KEYS, RULE_LEVELS } from '../config/configuration-file';
import { afterMark, withoutMark } from '../syntax/byte-order-mark';

/** Names, each with what it is for. */
type Choices = Record<string, string>;

const TOP_LEVEL_KEY = /^["']?(\w+)["']?[ \t]*:/gm;
const WRITTEN_KEY = /(?<![\w/*-])([\w/*-]+)["']?[ \t]*:/g;
const COMMENT = /(?<=^|\s)#.*/gm;
/** These keys hold their entries on the lines below. */
const BELOW: Partial<Choices> = {
  rules: ':\n  ',
  ignore: ':\n  - ',
  helm: ':\n  - ',
  crds: ':\n  - ',
  catalogs: ':\n  - ',
};
const WORD_CHARACTER = /[\w/*-]/;

export function configurationCompletions(written: string, offset: number): PlacedCompletion[] {
  const text = withoutBareCr(written);
  const line = lineStart(text, offset);
  if (text.slice(line, offset).search(COMMENT) >= 0) return [];
  let [start, end] = [offset, offset];
  while (start > line && WORD_CHARACTER.test(text.charAt(start - 1))) start--;
  while (WORD_CHARACTER.test(text.charAt(end))) end++;

  const lead = withoutMark(text.slice(line, start));
  const rest = text.slice(end, lineEnd(text, end));
  const place = (choices: Choices, spell: (label: string) => string): PlacedCompletion[] =>
    Object.entries(choices).map(([label, detail]) => ({
      label,
      detail,
      span: { start, end },
      text: spell(label),
      filterText: spell(label).split(':')[0],
    }));
  const keys = (choices: Choices, neighbours: string): PlacedCompletion[] => {
    const taken = [...neighbours.replace(COMMENT, '').matchAll(WRITTEN_KEY)].map(([, key]) => key);
    const colon = /^["']|^[ \t]*:/.test(rest) ? '' : ': ';
    return place(
      choices,
      (label) =>
        label +
        (colon && rest === '' && lead === '' ? (BELOW[label] ?? colon) : colon).replace('\n', lineBreakOf(text)),
    ).filter(({ label }) => !taken.includes(label));
  };
  const others = text.slice(0, start) + text.slice(end);

  if (/^["']?$/.test(lead)) return keys(CONFIGURATION_KEYS, others);
  const above = text.slice(afterMark(text), start);
  const { 1: section, index: sectionStart } = [...above.matchAll(TOP_LEVEL_KEY)].at(-1) ?? {
    index: 0,
    1: '',
  };
  // In braces, only the entry that holds the cursor counts.
  const entry = lead.slice(Math.max(lead.lastIndexOf('{'), lead.lastIndexOf(',')) + 1).trim();
  if (section === 'helm' && /^(-[ \t]*)?["']?$/.test(entry) && !/\[[^\]]*$/.test(lead)) {
    const releases = text.slice(sectionStart + afterMark(text), line);
    return isInValuesList(releases, lead) || isInParameters(releases, lead) ? [] : keys(HELM_KEYS, '');
  }
  if (section !== 'rules') return [];
  if (/^["']?$/.test(entry)) return keys(ruleKeys(RULES), others);
  if (!/^["']?\w+\/[\w*-]+["']?[ \t]*:[ \t]*["']?$/.test(entry)) return [];
  return place(RULE_LEVELS, (label) => (lead.endsWith(':') ? ` ${label}` : label));
}

/** A dash that stands deeper than the dash of the first release begins a path, not a release. */
function isInValuesList(releases: string, lead: string): boolean {
  const first = /^ *-/m.exec(releases)?.[0];
  return first !== undefined && lead.indexOf('-') >= first.length;
}

/** Their keys are the chart's own. */
function isInParameters(releases: string, lead: string): boolean {
  if (/\bparameters["']?:[ \t]*\{[^}]*$/.test(lead)) return true;
  const column = (line: string): number => line.search(/[^ -]|$/);
  const parent = releases.split('\n').findLast((line) => /^[ -]*[^ #\r-]/.test(line) && column(line) < column(lead));
  return /^[ -]*["']?parameters\b/.test(parent ?? '');
}
