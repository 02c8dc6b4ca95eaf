import { FetchWouldHelp } from '../protocol';
import { isTrusted, type Editor } from './editor';
import type { Indexer } from './indexer';

const SETTLE_MS = 500;

/** Tells the client when an open document lacks a download of which it has not been told. */
export function serveFetchOffer(editor: Editor, indexer: Indexer): void {
  const { connection, analysis, documents } = editor;
  const told = new Set<string>();
  let settling: NodeJS.Timeout | undefined;

  async function tell(): Promise<void> {
    // Until all is indexed, the counts would be too low.
    await indexer.whenIdle();
    const missing = isTrusted(editor) ? await analysis.previews.missingFor(documents.uris, told) : undefined;
    if (!missing || missing.keys.every((key) => told.has(key))) return;
    for (const key of missing.keys) told.add(key);
    await connection.sendNotification(FetchWouldHelp, { counts: missing.counts });
  }

  function tellSoon(): void {
    settling ??= setTimeout(
      () => tell().catch((error) => editor.log(error, 'Listing downloads failed')),
      SETTLE_MS,
    ).unref();
    settling.refresh();
  }

  analysis.listen(({ type }) => type === 'rendered' && tellSoon());
  documents.on('saved', tellSoon).on('opening', tellSoon);
}
