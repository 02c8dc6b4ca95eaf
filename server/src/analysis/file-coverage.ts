import type { FileCoverage } from '../protocol';
import { notUnderstoodRule } from '../engine/rules';
import { RENDER_YOURSELF, WHAT_IS_READ } from '../model/wording';
import { coverageOf, needsOwnRender, whatWasChecked, whatWasNot } from './coverage';
import type { Workspace } from './workspace';

const NOTHING_UNDERSTOOD: FileCoverage = {
  checked: 'nothing was understood, so nothing was checked',
  gaps: [WHAT_IS_READ],
};

/** What is checked of one open file. */
export function fileCoverageOf(workspace: Workspace, uri: string, isTrusted: boolean): FileCoverage | null {
  const file = workspace.files.get(uri);
  if (!file) return workspace.settings.isIgnored(uri) ? { checked: 'ignored', gaps: [] } : null;
  if (file.reading.format.expectsObjects && file.objects.length === 0)
    return workspace.settings.for(uri).levelOf(notUnderstoodRule.id) === 'off' ? null : NOTHING_UNDERSTOOD;
  const unrendered = isTrusted ? undefined : 'the workspace is not trusted. Trust it to run kustomize and helm';
  const builds = workspace.builds.wantedFor([uri]);
  const coverage = coverageOf(workspace, [uri], builds, unrendered);
  const { refusal } = file.content;
  if (file.objects.length + file.definitions.length + coverage.builds.length === 0 && !refusal) return null;

  const isAssumed = workspace.engine.query(file.reading, ({ versionAssumed }) => versionAssumed);
  const isConfigured = workspace.settings.for(workspace.configuredAs(uri)).version !== undefined;
  const source = isAssumed ? 'the default' : isConfigured ? 'configured' : "the cluster's";
  // A build that was not tried yet has advice of its own.
  const isLeftToUser = builds.some(
    ({ id }, index) => workspace.renders.latest(id) && needsOwnRender(coverage.builds[index]!),
  );
  return {
    checked: whatWasChecked(coverage),
    version: { name: coverage.kubernetesVersions[0]!, source },
    gaps: [
      ...(refusal ? [`This file is not checked: ${refusal}. Fix that, or add it to "ignore" in .leadline.yaml.`] : []),
      ...whatWasNot(coverage),
      ...(isLeftToUser ? [RENDER_YOURSELF] : []),
    ],
  };
}
