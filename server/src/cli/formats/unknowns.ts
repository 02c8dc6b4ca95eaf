import type { UnknownResult } from '../../analysis/unknowns';
import { counted, listed } from '../../model/wording';

/** A heading, and one line for each. */
export function unknownLines(unknowns: readonly UnknownResult[]): string[] {
  if (unknowns.length === 0) return ['No name or selector was left unchecked.'];
  return [
    `Could not tell what ${counted(unknowns.length, 'name or selector finds', 'names or selectors find')}:`,
    ...unknowns.map(
      ({ file, line, column, relation, asks, message, builds }) =>
        `${file}:${line}:${column} ${relation} ${asks}${builds.length > 0 ? ` (in ${listed(builds)})` : ''}. ${message}`,
    ),
  ];
}
