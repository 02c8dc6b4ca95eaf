import { type Disposable, languages, window, workspace } from 'vscode';
import { type LanguageClient, State } from 'vscode-languageclient/node';
import { type Caret, CaretMoved } from '../../server/src/protocol';
import { documentSelector } from './relevant-documents';

/** Tells the server where the caret is, so that it underlines nothing that is still being typed. */
export function registerCaret(client: LanguageClient): Disposable[] {
  function currentCaret(): Caret {
    const editor = window.activeTextEditor;
    if (!editor || !window.state.focused || !languages.match(documentSelector, editor.document)) return {};
    const converter = client.code2ProtocolConverter;
    return { uri: converter.asUri(editor.document.uri), position: converter.asPosition(editor.selection.active) };
  }

  async function send(caret: Caret): Promise<void> {
    // A notification would start the server.
    if (client.state === State.Running) await client.sendNotification(CaretMoved, caret);
  }

  const report = (): Promise<void> => send(currentCaret());

  return [
    window.onDidChangeTextEditorSelection(report),
    window.onDidChangeActiveTextEditor(report),
    window.onDidChangeWindowState(report),
    client.onDidChangeState(report),
    // Undo and redo are not typing, so what they bring back is judged without waiting for the caret.
    workspace.onDidChangeTextDocument(({ reason }) => reason !== undefined && send({})),
  ];
}
