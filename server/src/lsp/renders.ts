import { GetRenderedText, ListRenders, RenderChanged } from '../protocol';
import { canonical } from '../model/uris';
import { isTrusted, type Editor } from './editor';
import type { Indexer } from './indexer';
import { TYPING_PAUSE_MS } from './pauses';

/** Saving several files at once gives one render. */
const SETTLE_MS = 50;

/** Renders what an open document takes part in, and keeps those renders current. */
export function serveRenders(editor: Editor, indexer: Indexer): { resume(): void } {
  const { connection, analysis, documents } = editor;
  const { previews } = analysis;
  let settling: NodeJS.Timeout | undefined;

  async function update(): Promise<void> {
    // Until all is indexed, a base would be taken for a top-level overlay.
    await indexer.whenIdle();
    if (isTrusted(editor)) await previews.update(() => documents.uris);
  }

  function resume(): void {
    clearTimeout(settling);
    settling = setTimeout(() => update().catch((error) => editor.log(error, 'Rendering failed')), SETTLE_MS);
  }

  /** A chart also reads files that the workspace does not hold, such as _helpers.tpl. */
  function outdate(uri: string): void {
    if (previews.outdate(uri)) resume();
  }

  function edited(uri: string): void {
    if (previews.holdAfterEdit(uri, TYPING_PAUSE_MS)) resume();
  }

  documents.on('opening', resume).on('closed', resume).on('edited', edited).on('saved', outdate);
  indexer.on('idle', resume).on('touched', outdate);
  analysis.listen((event) => {
    if ((event.type === 'disk' || event.type === 'settings') && !indexer.isBusy) resume();
    if (event.type === 'rendered')
      void connection.sendNotification(RenderChanged, { uri: event.uri, movedTo: previews.successorOf(event.uri) });
  });

  connection.onRequest(ListRenders, async ({ uri }) => {
    await indexer.whenIdle();
    return previews.list(canonical(uri));
  });
  connection.onRequest(GetRenderedText, async ({ uri }) => {
    const id = canonical(uri);
    await indexer.whenIdle();
    previews.want(id);
    await update();
    return previews.textOf(id, isTrusted(editor));
  });
  return { resume };
}
