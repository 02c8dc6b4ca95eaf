import { CheckText } from '../protocol';
import { canonical } from '../model/uris';
import { findingsFor } from './diagnostics';
import type { Editor } from './editor';
import type { Indexer } from './indexer';

export function serveTextChecks(editor: Editor, indexer: Indexer): void {
  const { connection, documents } = editor;
  const { texts, checks } = editor.analysis;
  documents.on('closed', (uri) => texts.stopAskingFor(uri));

  connection.onRequest(CheckText, async (params) => {
    const uri = canonical(params.uri);
    texts.askFor(uri);
    await indexer.whenIdle();
    const file = texts.get(uri);
    const findings = findingsFor(editor, uri);
    // Taking the findings has marked them as seen, and they are yet to be published.
    checks.markStale(uri);
    const worst = ['error', 'warning', 'info'].flatMap(
      (level) => findings.find(({ severity }) => severity === level) ?? [],
    )[0];
    return {
      isIgnored: texts.isIgnored(uri),
      objects: texts.countObjects(uri),
      findings: findings.length,
      firstFinding: worst && file?.lines.range(worst),
    };
  });
}
