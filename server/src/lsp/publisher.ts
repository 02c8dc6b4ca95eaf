import type { Diagnostic } from 'vscode-languageserver/node';
import { findingsFor, toDiagnostic } from './diagnostics';
import type { Editor } from './editor';
import type { Indexer } from './indexer';
import { TimeSlice } from './time-slice';
import { Typing } from './typing';

/** About what a new tab shows. */
const TOP_LINES = 75;
const LONG_FILE_LINES = 8 * TOP_LINES;

/** Pushes diagnostics: the edited document first, then other open ones, then closed files in slices of time. */
export class Publisher {
  /** For each document that has any. */
  private readonly published = new Map<string, { clientUri: string; diagnostics: Diagnostic[] }>();
  private readonly edited = new Set<string>();
  private readonly opened = new Set<string>();
  /** Closed files that are stale, and wait for the rest of a batch of renders. */
  private readonly held = new Set<string>();
  private readonly typing: Typing;
  private isHolding = (): boolean => false;
  private isScheduled = false;

  constructor(
    private readonly editor: Editor,
    private readonly indexer: Indexer,
  ) {
    const { analysis, documents } = editor;
    this.typing = new Typing(editor);
    analysis.listen(({ type }) => type === 'stale' && this.schedule());
    indexer.on('idle', () => this.schedule());
    documents.on('opening', (uri) => this.opened.add(uri));
    documents.on('closed', (uri) => {
      // Files outside the folders may have been shown only for its sake.
      const outside = [...this.published.keys()].filter((other) => !analysis.texts.isInRoots(other));
      for (const each of [uri, ...outside]) analysis.checks.markStale(each);
    });
    documents.on('changed', (uri) => {
      this.edited.add(uri);
      this.schedule();
    });
  }

  republishAll(): void {
    this.editor.analysis.checks.markAllStale();
  }

  get isBusy(): boolean {
    return this.isScheduled;
  }

  holdWhile(isHolding: () => boolean): void {
    this.isHolding = isHolding;
  }

  /** Yields after each file, so that the caller can pause. */
  *publishHeld(): Generator<void> {
    for (const uri of this.held) yield this.publish(uri);
  }

  releaseHeld(): void {
    for (const uri of this.held) this.editor.analysis.checks.markStale(uri);
    this.held.clear();
  }

  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(async () => {
      for (const uri of this.opened) await this.publishTop(uri);
      this.isScheduled = false;
      this.flush();
    });
  }

  /** A long file that was not checked before it opened gets the squiggles of its top first. */
  private async publishTop(uri: string): Promise<void> {
    const { editor } = this;
    const { analysis, documents, connection } = editor;
    this.opened.delete(uri);
    const lines = analysis.texts.get(uri)?.lines;
    if (!lines || this.published.has(uri) || lines.position(Infinity).line < LONG_FILE_LINES) return;
    try {
      const top = analysis.checks.findingsAbove(uri, lines.offset({ line: TOP_LINES, character: 0 }));
      const diagnostics = findingsFor(editor, uri, top).map((finding) => toDiagnostic(editor, uri, finding));
      if (diagnostics.length === 0) return;
      const clientUri = documents.clientUri(uri);
      this.published.set(uri, { clientUri, diagnostics });
      await connection.sendDiagnostics({ uri: clientUri, version: documents.version(uri), diagnostics });
    } catch (error) {
      editor.log(error, `Checking ${uri} failed`);
    }
  }

  private flush(): void {
    const { analysis, documents } = this.editor;
    for (const uri of this.edited) this.publish(uri, true);
    this.edited.clear();
    for (const uri of documents.uris) if (analysis.checks.isStale(uri)) this.publish(uri);
    // A half-indexed workspace would give closed files findings that then go away.
    if (this.indexer.isBusy) return;
    const slice = new TimeSlice();
    for (const uri of analysis.checks.staleUris()) {
      if (slice.isOver) return this.schedule();
      if (this.isHolding()) this.hold(uri);
      else this.publish(uri);
    }
  }

  private hold(uri: string): void {
    this.editor.analysis.checks.markSeen(uri);
    this.held.add(uri);
  }

  private publish(uri: string, evenIfSame = false): void {
    const { analysis, documents, connection } = this.editor;
    analysis.checks.markSeen(uri);
    this.held.delete(uri);
    const before = this.published.get(uri);
    const diagnostics = this.diagnosticsOf(uri, before?.diagnostics ?? []);
    const clientUri = documents.clientUri(uri);
    if (before && before.clientUri !== clientUri)
      void connection.sendDiagnostics({ uri: before.clientUri, diagnostics: [] });
    else if (!evenIfSame && JSON.stringify(diagnostics) === JSON.stringify(before?.diagnostics ?? [])) return;
    if (diagnostics.length > 0) this.published.set(uri, { clientUri, diagnostics });
    else this.published.delete(uri);
    void connection.sendDiagnostics({ uri: clientUri, version: documents.version(uri), diagnostics });
  }

  private diagnosticsOf(uri: string, shown: Diagnostic[]): Diagnostic[] {
    const { editor } = this;
    const isShown = editor.documents.version(uri) !== undefined || editor.analysis.checks.isShownWhenClosed(uri);
    // The tab of a build that fails holds the reason, and not the output that is still checked.
    if (editor.analysis.previews.hasFailed(uri)) return [];
    try {
      return isShown ? this.typing.diagnostics(uri, findingsFor(editor, uri), shown) : [];
    } catch (error) {
      editor.log(error, `Checking ${uri} failed`);
      return [];
    }
  }
}
