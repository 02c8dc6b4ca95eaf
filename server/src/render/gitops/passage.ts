import type { Value } from '../../data';
import type { Passage } from '../../model/provenance';
import type { Report } from '../../model/rule';

/** A string would be right, and the passage has made a number or a boolean of one. */
export function isRetyped({ wantsString }: Report, value: Value | undefined): boolean {
  return wantsString === true && (typeof value === 'number' || typeof value === 'boolean');
}

/** A report of a wrong type, told of a value that was not typed where it is written. Quotes there would not help. */
export function throughPassage(report: Report, value: Value | undefined, passage: Passage): Report {
  const { source, definedAt, retyping, cures } = passage;
  return {
    ...report,
    message: `${report.message} The value comes from ${source}.${isRetyped(report, value) ? ` ${retyping}` : ''}`,
    related: [...(report.related ?? []), ...definedAt.map((written) => ({ ...written, message: 'It is set here' }))],
    fixes: isRetyped(report, value) ? cures : [],
  };
}
