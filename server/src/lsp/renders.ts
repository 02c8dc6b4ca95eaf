import { EventEmitter } from 'node:events';
import { GetRenderedText, ListRenders, RenderChanged } from '../protocol';
import { canonical } from '../model/uris';
import { isTrusted, type Editor } from './editor';
import type { Indexer } from './indexer';
import { TYPING_PAUSE_MS } from './pauses';

/** Saving several files at once gives one render. */
const SETTLE_MS = 50;

/** Renders what an open document takes part in, and keeps those renders current. */
export class Rendering extends EventEmitter<{ idle: [] }> {
  private settling?: NodeJS.Timeout;
  private running = 0;

  constructor(
    private readonly editor: Editor,
    private readonly indexer: Indexer,
  ) {
    super();
    const { connection, analysis, documents } = editor;
    const { previews } = analysis;
    const resume = (): void => this.resume();
    // A chart also reads files that the workspace does not hold, such as _helpers.tpl.
    const outdate = (uri: string): void => void (previews.outdate(uri) && resume());
    const edited = (uri: string): void => void (previews.holdAfterEdit(uri, TYPING_PAUSE_MS) && resume());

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
    connection.onRequest(GetRenderedText, ({ uri }) =>
      this.busyWith(async () => {
        const id = canonical(uri);
        await indexer.whenIdle();
        previews.want(id);
        await this.update();
        return previews.textOf(id, isTrusted(editor));
      }),
    );
  }

  get isBusy(): boolean {
    return this.settling !== undefined || this.running > 0;
  }

  resume(): void {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.settling = undefined;
      this.busyWith(() => this.update()).catch((error) => this.editor.log(error, 'Rendering failed'));
    }, SETTLE_MS);
  }

  /** For work that renders something for the user, who is waiting. */
  async busyWith<T>(work: () => Promise<T>): Promise<T> {
    this.running++;
    try {
      return await work();
    } finally {
      this.running--;
      if (!this.isBusy) this.emit('idle');
    }
  }

  private async update(): Promise<void> {
    const { editor } = this;
    // Until all is indexed, a base would be taken for a top-level overlay.
    await this.indexer.whenIdle();
    if (isTrusted(editor)) await editor.analysis.previews.update(() => editor.documents.uris);
  }
}
