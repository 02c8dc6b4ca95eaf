import { canonical } from '../model/uris';
import { CoverageChanged, GetCoverage } from '../protocol';
import { isTrusted, type Editor } from './editor';

const SETTLE_MS = 400;

/** Tells what is checked of an open file. A client that never asks costs nothing. */
export function serveCoverage(editor: Editor): void {
  const { connection, analysis } = editor;
  let isAsked = false;
  let settling: NodeJS.Timeout | undefined;

  analysis.listen(({ type }) => {
    if (!isAsked || (type !== 'stale' && type !== 'rendered' && type !== 'settings')) return;
    settling ??= setTimeout(() => void connection.sendNotification(CoverageChanged), SETTLE_MS).unref();
    settling.refresh();
  });
  connection.onRequest(GetCoverage, ({ uri }) => {
    isAsked = true;
    return analysis.checks.coverageOf(canonical(uri), isTrusted(editor));
  });
}
