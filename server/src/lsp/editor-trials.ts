import { LSPErrorCodes, ResponseError, type CancellationToken } from 'vscode-languageserver/node';
import type { TriedFixes } from '../analysis/repairs';
import { isTrusted, type Editor } from './editor';

/** Runs the trials of a request, and ends them when it is cancelled or a text that they rest on changes. */
export function withTriedFixes<T>(
  editor: Editor,
  uri: string,
  token: CancellationToken,
  use: (fixes: TriedFixes) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const listening = token.onCancellationRequested(() =>
    controller.abort(new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.')),
  );
  const onOutdated = (): void =>
    controller.abort(new ResponseError(LSPErrorCodes.ContentModified, 'A file has changed.'));
  return editor.analysis.repairs
    .withFixes(uri, { mayRender: isTrusted(editor), signal: controller.signal, onOutdated }, use)
    .finally(() => listening.dispose());
}
