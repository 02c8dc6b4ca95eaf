import { whatWasChecked, whatWasNot } from '../../analysis/coverage';
import { WHAT_IS_READ } from '../../rules/manifest/not-understood';
import { joinedReasons, listed } from '../../rules/wording';
import type { RunCoverage } from '../understood';

/** The sentences that end a run. */
export function summaryOf(coverage: RunCoverage): string[] {
  const { kubernetesVersions: versions } = coverage;
  return [
    `Checked ${whatWasChecked(coverage)}${versions.length > 0 ? `, for Kubernetes ${listed(versions)}` : ''}.`,
    ...gapsOf(coverage),
  ];
}

export function gapsOf(coverage: RunCoverage): string[] {
  const { notCompared } = coverage;
  return [
    ...whatWasNot(coverage),
    ...(notCompared.length > 0
      ? [`Some objects were not compared with the cluster. ${joinedReasons(notCompared)}`]
      : []),
  ];
}

export function notUnderstoodNotes({ notUnderstood }: RunCoverage): string[] {
  if (notUnderstood.length === 0) return [];
  const subject = notUnderstood.length > 1 ? 'they were' : 'it was';
  return [`Nothing was understood in ${listed(notUnderstood, 20)}, so ${subject} not checked. ${WHAT_IS_READ}`];
}

export function knownNotes(results: readonly { known?: boolean }[]): string[] {
  const { length } = results.filter(({ known }) => known);
  return length > 0 ? [`The baseline knows ${length} more; --no-baseline shows ${length > 1 ? 'them' : 'it'}.`] : [];
}
