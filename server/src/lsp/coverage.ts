import { coverageOf, whatWasChecked, whatWasNot } from '../analysis/coverage';
import { canonical } from '../model/uris';
import { CoverageChanged, GetCoverage, type FileCoverage } from '../protocol';
import notUnderstood, { WHAT_IS_READ } from '../rules/manifest/not-understood';
import { isTrusted, type Editor } from './editor';

const SETTLE_MS = 400;
const NOTHING_UNDERSTOOD: FileCoverage = {
  checked: 'nothing was understood, so nothing was checked',
  gaps: [WHAT_IS_READ],
};

/** Tells what is checked of an open file. A client that never asks costs nothing. */
export function serveCoverage(editor: Editor): void {
  const { connection, workspace } = editor;
  let isAsked = false;
  let settling: NodeJS.Timeout | undefined;

  workspace.listen(({ type }) => {
    if (!isAsked || (type !== 'stale' && type !== 'rendered' && type !== 'settings')) return;
    settling ??= setTimeout(() => void connection.sendNotification(CoverageChanged), SETTLE_MS).unref();
    settling.refresh();
  });
  connection.onRequest(GetCoverage, ({ uri }) => {
    isAsked = true;
    return describe(editor, canonical(uri));
  });
}

function describe(editor: Editor, uri: string): FileCoverage | null {
  const { workspace } = editor;
  const file = workspace.files.get(uri);
  if (!file) return workspace.settings.isIgnored(uri) ? { checked: 'ignored', gaps: [] } : null;
  if (file.reading.format.expectsObjects && file.objects.length === 0)
    return workspace.settings.for(uri).rules[notUnderstood.id] === 'off' ? null : NOTHING_UNDERSTOOD;
  const unrendered = isTrusted(editor) ? undefined : 'the workspace is not trusted';
  const coverage = coverageOf(workspace, [uri], workspace.builds.wantedFor([uri]), unrendered);
  const { refusal } = file.content;
  if (file.objects.length + file.definitions.length + coverage.builds.length === 0 && !refusal) return null;

  const isAssumed = workspace.engine.query(file.reading, ({ versionAssumed }) => versionAssumed);
  const isConfigured = workspace.settings.for(workspace.configuredAs(uri)).version !== undefined;
  const source = isAssumed ? 'the default' : isConfigured ? 'configured' : "the cluster's";
  return {
    checked: whatWasChecked(coverage),
    version: { name: coverage.kubernetesVersions[0]!, source },
    gaps: [...(refusal ? [`This file is not checked: ${refusal}.`] : []), ...whatWasNot(coverage)],
  };
}
