import type { UnknownResult } from '../../analysis/unknowns';
import { counted, listed } from '../../model/wording';

/** A heading, and one line for each. */
export function unknownLines(unknowns: readonly UnknownResult[]): string[] {
  if (unknowns.length === 0) return ['Leadline checked every name and selector that it follows.'];
  return [
    `Did not check ${counted(unknowns.length, 'name or selector', 'names or selectors')}:`,
    ...unknowns.map(
      ({ file, line, column, relation, asks, message, builds }) =>
        `${file}:${line}:${column} ${relation} ${asks}${builds.length > 0 ? ` (in ${listed(builds)})` : ''}. ${message}`,
    ),
  ];
}
