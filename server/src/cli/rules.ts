import { Analysis } from '../analysis/analysis';
import { nearMiss } from '../near-miss';
import { ruleReference } from './rule-reference';
import { quote } from '../model/wording';
import { toJson } from './formats/json';
import { formatTable } from './formats/text';
import { print } from './output';

export function listRules({ format }: { format: 'text' | 'json' | 'markdown' }): void {
  const rules = Analysis.rules.map(({ id, severity, summary }) => ({ id, severity, summary }));
  if (format === 'text') print(`${formatTable(rules.map(Object.values)).join('\n')}\n`);
  else print(format === 'json' ? toJson({ rules }) : ruleReference());
}

export function explain(id: string): void {
  const rule = Analysis.rules.find((candidate) => candidate.id === id);
  if (!rule) {
    const meant = nearMiss(
      id,
      Analysis.rules.map((candidate) => candidate.id),
    );
    throw new Error(
      `There is no rule ${quote(id)}. ${meant ? `Did you mean ${meant}?` : '"leadline rules" lists them.'}`,
    );
  }
  print(`${rule.id} (${rule.severity})\n\n${rule.summary}\n\n${rule.explanation.trim()}\n`);
}
