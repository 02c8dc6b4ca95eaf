import type { Checked } from '../analysis/batch';
import { unknownLines } from './formats/unknowns';
import { formatGithub } from './formats/github';
import { formatJson } from './formats/json';
import { withPathsFrom } from './formats/repository-paths';
import { formatSarif } from './formats/sarif';
import { knownNotes, notUnderstoodNotes, summaryOf } from './formats/summary';
import { formatText } from './formats/text';
import { print } from './output';
import { warn } from './run';

const FOR_GITHUB = { sarif: formatSarif, github: formatGithub };

export type Format = 'text' | 'json' | keyof typeof FOR_GITHUB;

/** Prints what `check` found. */
export function report(format: Format, { results, unknowns, coverage, repository }: Checked): void {
  if (format === 'text') return print(formatText(results, coverage, unknowns));
  const notes = notUnderstoodNotes(coverage);
  if (format === 'json') print(formatJson(results, coverage, unknowns));
  else {
    print(FOR_GITHUB[format](withPathsFrom(repository ?? process.cwd(), results), coverage));
    notes.push(...(unknowns ? unknownLines(unknowns) : []), ...knownNotes(results), ...summaryOf(coverage));
  }
  for (const note of notes) warn(note);
}
