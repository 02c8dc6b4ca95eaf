import { needsOwnRender, whatWasChecked, whatWasNot } from '../../analysis/coverage';
import { shareOf } from '../../analysis/object-counts';
import { RENDER_YOURSELF, WHAT_IS_READ, counted, joinedReasons, listed } from '../../model/wording';
import type { LeftOutReason, RunCoverage } from '../../analysis/understood';

const LEFT_OUT: Record<LeftOutReason, string> = {
  'git-ignored': 'that git ignores. To check one, name it',
  ignored: 'that .leadline.yaml ignores',
  'linked-folder': 'behind a symbolic link. To check one, name it',
  outside: 'outside the repository. To check one, name it',
  test: 'that a test owns. To check one, name it',
  scaffold: 'that a generator copies and fills in. To check one, name it',
  'commented-out': 'that a kustomization has commented out. To check one, name it',
  abandoned: 'in a folder that no root reaches and whose paths are gone. To check one, name it',
};

/** The sentences that end a run. */
export function summaryOf(coverage: RunCoverage): string[] {
  const { kubernetesVersions: versions } = coverage;
  return [
    `Checked ${whatWasChecked(coverage)}${versions.length > 0 ? `, for Kubernetes ${listed(versions)}` : ''}.`,
    ...shareSentence(coverage),
    ...gapsOf(coverage),
    ...(coverage.builds.some(needsOwnRender) ? [RENDER_YOURSELF] : []),
    ...leftOutNotes(coverage),
  ];
}

function shareSentence(coverage: RunCoverage): string[] {
  const { total, share } = shareOf(coverage);
  if (share === null) return [];
  const percent = Math.floor((coverage.checkedInFull * 100) / total);
  const unseen = coverage.builds.filter(({ state }) => state !== 'rendered').length;
  const besides = unseen > 0 ? `, not counting what is missing from ${counted(unseen, 'build')}` : '';
  return [`That is ${percent}% of ${counted(total, 'object')}${besides}.`];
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
  return length > 0 ? [`The baseline hides ${length} more; --no-baseline shows ${length > 1 ? 'them' : 'it'}.`] : [];
}

export function leftOutNotes({ leftOut }: RunCoverage): string[] {
  return leftOut.map(
    ({ reason, paths }) => `Left out ${counted(paths.length, 'path')} (${listed(paths)}) ${LEFT_OUT[reason]}.`,
  );
}
