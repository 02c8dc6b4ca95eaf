// The keys of `rules`: a rule's id, or a whole family such as `api/*`.
import type { Rule } from '../model/rule';

export const familyOf = (id: string): string => id.replace(/\/.*/, '/*');

/** Each with what it covers. */
export function ruleKeys(rules: readonly Pick<Rule, 'id' | 'summary'>[]): Record<string, string> {
  return Object.fromEntries(
    rules.flatMap(({ id, summary }) => [
      [familyOf(id), `Every ${id.split('/')[0]}/ rule that has no level of its own.`],
      [id, summary],
    ]),
  );
}
