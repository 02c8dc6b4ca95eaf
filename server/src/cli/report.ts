import { formatGithub } from './formats/github';
import { formatJson } from './formats/json';
import { withPathsFrom } from './formats/repository-paths';
import { formatSarif } from './formats/sarif';
import { knownNotes, notUnderstoodNotes, summaryOf } from './formats/summary';
import { formatText } from './formats/text';
import { repositoryOf } from '../files/git';
import { LOCAL_DISK } from '../files/local-disk';
import { print } from './output';
import type { Result } from '../analysis/results';
import { warn } from './run';
import type { RunCoverage } from '../analysis/understood';

const FOR_GITHUB = { sarif: formatSarif, github: formatGithub };

export type Format = 'text' | 'json' | keyof typeof FOR_GITHUB;

/** Prints what `check` found. @param root The folder that holds its paths. */
export function report(format: Format, results: readonly Result[], coverage: RunCoverage, root: string): void {
  if (format === 'text') return print(formatText(results, coverage));
  const notes = notUnderstoodNotes(coverage);
  if (format === 'json') print(formatJson(results, coverage));
  else {
    print(FOR_GITHUB[format](withPathsFrom(repositoryOf(LOCAL_DISK, root) ?? process.cwd(), results), coverage));
    notes.push(...knownNotes(results), ...summaryOf(coverage));
  }
  for (const note of notes) warn(note);
}
