import { MessageType, ShowMessageNotification } from 'vscode-languageserver/node';
import { isFileUri, nameOf, fileUri, pathOf } from '../model/uris';
import type { Editor } from './editor';
import type { Indexer } from './indexer';

/** Keeps the dimming of known findings current, and says once why a baseline cannot be used. */
export function followBaselines(editor: Editor, indexer: Indexer, republish: () => void): void {
  const { connection, documents } = editor;
  const { checks } = editor.analysis;
  const reported = new Map<string, string | undefined>();

  function report(uri: string): void {
    const baseline = checks.baselineOf(uri);
    if (!baseline || reported.get(baseline.path) === baseline.fault) return;
    reported.set(baseline.path, baseline.fault);
    if (!baseline.fault) return;
    // VS Code makes `[label](target)` in a message a link.
    const name = nameOf(fileUri(baseline.path)).replaceAll('](', '] (');
    const message = `No findings are dimmed: the baseline ${name} ${baseline.fault}.`;
    void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
  }

  function reload(): void {
    if (checks.reloadBaselines()) republish();
    documents.uris.forEach(report);
  }

  const touched = (uri: string): void => void (isFileUri(uri) && checks.mayBeBaseline(pathOf(uri)) && reload());
  indexer.on('touched', touched).on('idle', reload);
  documents.on('saved', touched).on('opening', (uri) => indexer.isBusy || report(uri));
}
