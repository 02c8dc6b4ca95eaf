// Whether what a run left unchecked fails it.
import { EXIT } from './exit';
import { warn } from './run';
import { gapsOf } from './formats/summary';
import { isForCluster } from '../analysis/object-counts';
import { NOT_DEPLOYED, type RunCoverage } from '../analysis/understood';

export interface GapOptions {
  allowIncomplete?: boolean;
  failOnGaps?: boolean;
}

/** Findings decide first: a run that has some has done part of its job. */
export function exitCodeWithGaps(forFindings: number, coverage: RunCoverage, options: GapOptions): number {
  const failure = forFindings === EXIT.clean ? failureOf(coverage, options) : undefined;
  if (!failure) return forFindings;
  warn(failure);
  return EXIT.couldNotRun;
}

function failureOf(coverage: RunCoverage, { allowIncomplete, failOnGaps }: GapOptions): string | undefined {
  const { isEmptyHanded, builds, notUnderstood, notRead, leftOut } = coverage;
  if (allowIncomplete) return undefined;
  const accept = 'or pass --allow-incomplete to accept that.';
  if (isEmptyHanded)
    return `There was nothing to check. Look at the paths and at any command before the pipe, ${accept}`;
  if (builds.some(({ cause }) => cause === 'tool'))
    return `The check is incomplete, because helm or kustomize is missing or cannot run. Install a working one, ${accept}`;
  // What the configuration ignores is left out on purpose, and what no cluster gets is no gap.
  const passedOver = leftOut.filter(({ reason }) => reason !== 'ignored' && !NOT_DEPLOYED.includes(reason));
  const gaps = gapsOf({ ...coverage, notInFull: coverage.notInFull.filter(isForCluster) });
  const isAllLeftOut = coverage.objects + builds.length === 0 && leftOut.length > 0;
  const hasGaps = isAllLeftOut || [gaps, notUnderstood, notRead, passedOver].some(({ length }) => length > 0);
  return failOnGaps && hasGaps
    ? 'Something was left unchecked, and --fail-on-gaps is set. Follow the advice above, or remove that option.'
    : undefined;
}
