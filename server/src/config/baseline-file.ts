// The text of a baseline: the findings that a project already knows of.
import { at, listAt, type Value } from '../data';
import { toJsonText } from '../markup';

export const BASELINE_FILE = '.leadline-baseline.json';
const FORMAT = 1;

/** It holds no line, message or value, so it outlasts edits and new wording. Nothing of a secret is marked. */
export interface BaselineEntry {
  /** From the baseline's folder, with forward slashes. */
  file: string;
  rule: string;
  /** Such as `Deployment/shop/web`. Empty outside an object. */
  object: string;
  /** Such as `spec.containers[web].image`. Empty where there are no fields. */
  field: string;
  /** The overlay, release or declaration in which it goes wrong. Empty if the file alone is at fault. */
  deployment: string;
  /** `info`, or empty for a warning or an error. */
  severity: string;
  count: number;
  /** Short hashes of the faulty text, in list items that have no name. They only tell which of too many is new. */
  marks: string[];
}

const FIELDS = ['file', 'rule', 'object', 'field', 'deployment', 'severity', 'count'] as const;

export function keyOf({ file, rule, object, field, deployment, severity }: BaselineEntry): string {
  return [file, rule, object, field, deployment, severity].join('\0');
}

/** One entry for each key. */
export function merged(entries: readonly BaselineEntry[], join = (a: number, b: number) => a + b): BaselineEntry[] {
  const byKey = new Map<string, BaselineEntry>();
  for (const entry of entries) {
    const key = keyOf(entry);
    const { count = 0, marks = [] } = byKey.get(key) ?? {};
    byKey.set(key, { ...entry, count: join(count, entry.count), marks: [...new Set([...marks, ...entry.marks])] });
  }
  return [...byKey.values()];
}

export function total(entries: readonly BaselineEntry[]): number {
  return entries.reduce((sum, { count }) => sum + count, 0);
}

/** Throws the reason, as the rest of a sentence about the file. */
export function parseBaseline(text: string): BaselineEntry[] {
  let data: Value;
  try {
    data = JSON.parse(text) as Value;
  } catch {
    throw new Error(/^<{7}/m.test(text) ? 'has an unresolved merge conflict' : 'is not valid JSON');
  }
  const [format, findings] = [at(data, 'format'), at(data, 'findings')];
  if (typeof format === 'number' && format > FORMAT)
    throw new Error(`has format ${format}, and this Leadline reads format ${FORMAT}. Upgrade Leadline`);
  if (format !== FORMAT || !Array.isArray(findings)) throw new Error('lacks "format": 1 or the list "findings"');
  return merged(findings.map(readEntry));
}

function readEntry(entry: Value, index: number): BaselineEntry {
  const [file, rule, count = 1] = ['file', 'rule', 'count'].map((key) => at(entry, key));
  const optional = ['object', 'field', 'deployment', 'severity'].map((key) => at(entry, key) ?? '');
  const isNamed = typeof file === 'string' && typeof rule === 'string';
  const isCount = typeof count === 'number' && Number.isInteger(count) && count > 0;
  if (isNamed && isCount && optional.every((value) => typeof value === 'string')) {
    const [object, field, deployment, severity] = optional as [string, string, string, string];
    const marks = listAt(entry, 'marks').filter((mark) => typeof mark === 'string');
    return { file, rule, object, field, deployment, severity, count, marks };
  }
  throw new Error(`has a broken entry, number ${index + 1} of "findings"`);
}

/** One line for each entry, in an order that no locale changes. */
export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const lines = entries
    .toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
    .map((entry) => {
      const written = FIELDS.filter((key) => entry[key] !== '').map((key) => `"${key}": ${toJsonText(entry[key])}`);
      const marks = entry.marks.toSorted().map((mark) => toJsonText(mark));
      if (marks.length > 0) written.push(`"marks": [${marks.join(', ')}]`);
      return `\n    { ${written.join(', ')} }`;
    });
  return `{\n  "format": ${FORMAT},\n  "findings": [${lines.join(',')}\n  ]\n}\n`;
}
