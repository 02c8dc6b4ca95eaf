import type { Value } from '../data';
import type { Substitution } from '../model/provenance';
import type { Report } from '../model/rule';

/** A string would be right, and the substitution has made a number or a boolean of one. */
export function isRetyped({ wantsString }: Report, value: Value | undefined): boolean {
  return wantsString === true && (typeof value === 'number' || typeof value === 'boolean');
}

/** A report of a wrong type, told of a value that was not typed where it is written. Quotes there would not help. */
export function throughSubstitution(report: Report, value: Value | undefined, substitution: Substitution): Report {
  const { source, definedAt, retyping, cures } = substitution;
  return {
    ...report,
    message: `${report.message} The value comes from ${source}.${isRetyped(report, value) ? ` ${retyping}` : ''}`,
    related: [...(report.related ?? []), ...definedAt.map((written) => ({ ...written, message: 'It is set here' }))],
    fixes: isRetyped(report, value) ? cures : [],
  };
}
