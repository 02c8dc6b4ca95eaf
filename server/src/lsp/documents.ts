import { EventEmitter } from 'node:events';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Connection, DidChangeTextDocumentParams, Range } from 'vscode-languageserver/node';
import { difference, LineIndex } from '../syntax/text';
import { canonical } from '../model/uris';
import type { EditorAnalysis } from '../analysis/editor-analysis';

export interface Change {
  range: Range;
  text: string;
}

interface Events {
  /** Before the analysis gets the text. */
  opening: [uri: string];
  /** There are no changes when it opens. */
  changed: [uri: string, changes: Change[]];
  /** A change that is not the opening. */
  edited: [uri: string];
  saved: [uri: string];
  closed: [uri: string];
}

/** The client's open documents, by canonical URI. */
export class Documents extends EventEmitter<Events> {
  private readonly open = new Map<string, TextDocument>();

  constructor(
    connection: Connection,
    private readonly analysis: EditorAnalysis,
  ) {
    super();
    connection.onDidOpenTextDocument(({ textDocument: { uri: clientUri, languageId, version, text } }) => {
      const uri = canonical(clientUri);
      this.open.set(uri, TextDocument.create(clientUri, languageId, version, text));
      this.emit('opening', uri);
      analysis.texts.setBuffer(uri, { text, languageId });
      this.emit('changed', uri, []);
    });
    connection.onDidChangeTextDocument((change) => this.change(change));
    connection.onDidSaveTextDocument(({ textDocument }) => this.emit('saved', canonical(textDocument.uri)));
    connection.onDidCloseTextDocument(({ textDocument }) => {
      const uri = canonical(textDocument.uri);
      this.open.delete(uri);
      analysis.texts.setBuffer(uri, undefined);
      this.emit('closed', uri);
    });
  }

  get uris(): string[] {
    return [...this.open.keys()];
  }

  version(uri: string): number | undefined {
    return this.open.get(uri)?.version;
  }

  /** The client's own spelling, where it has given one. */
  clientUri(uri: string): string {
    return this.open.get(uri)?.uri ?? uri;
  }

  private change({ textDocument, contentChanges }: DidChangeTextDocumentParams): void {
    const uri = canonical(textDocument.uri);
    const document = this.open.get(uri);
    if (!document || contentChanges.length === 0) return;
    const before = document.getText();
    const text = TextDocument.update(document, contentChanges, textDocument.version).getText();
    this.analysis.texts.setBuffer(uri, { text, languageId: document.languageId });
    this.emit('edited', uri);
    const changes = contentChanges.map((change) => ('range' in change ? change : changeBetween(before, text)));
    this.emit('changed', uri, changes);
  }
}

/** For a client that sends the whole text. */
function changeBetween(before: string, after: string): Change {
  const edit = difference(before, after);
  return { range: new LineIndex(before).range(edit), text: edit.text };
}
