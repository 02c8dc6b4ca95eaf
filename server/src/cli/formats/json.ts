import type { UnknownResult } from '../../analysis/unknowns';
import { toJsonText } from '../../markup';
import { shareOf } from '../../analysis/object-counts';
import { displayPath, type Result } from '../../analysis/results';
import type { RunCoverage } from '../../analysis/understood';
import { explanationsOf } from '../../kubernetes/cluster/lacks';

export function formatJson(
  results: readonly Result[],
  coverage: RunCoverage,
  unknowns?: readonly UnknownResult[],
): string {
  const findings = results.map(
    ({ file, line, column, endLine, endColumn, rule, severity, message, known = false, fixes, related, commands }) => ({
      file,
      line,
      column,
      endLine,
      endColumn,
      rule,
      severity,
      message,
      known,
      fixes: fixes.map(({ title, safe }) => ({ title, safe })),
      related,
      commands,
    }),
  );
  return toJson({ findings, unknowns, ...coverageFields(coverage) });
}

export function coverageFields(coverage: RunCoverage): object {
  const { checked, skipped, objects, fileCount, kubernetesVersions, notUnderstood, notCompared } = coverage;
  const { checkedInFull, notInFull, leftOut } = coverage;
  const deployments = coverage.builds.map(({ label, entry, state, reason = null, cause = null }) => ({
    name: label,
    file: displayPath(entry),
    state,
    reason,
    cause,
  }));
  return {
    checked,
    checkedInFull,
    share: shareOf(coverage).share,
    skipped,
    notInFull,
    objects,
    files: fileCount,
    kubernetesVersions,
    deployments,
    notUnderstood,
    leftOut,
    notCompared: explanationsOf(notCompared),
  };
}

export function toJson(value: unknown): string {
  return `${toJsonText(value, 2)}\n`;
}
