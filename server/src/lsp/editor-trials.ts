import { LSPErrorCodes, ResponseError, type CancellationToken } from 'vscode-languageserver/node';
import { withTrials, type Trials } from '../analysis/trials';
import { isTrusted, type Editor } from './editor';

interface Request {
  uri: string;
  controller: AbortController;
}

/** Runs the trials of a request, and ends them when it is cancelled or a text that they rest on changes. */
export class EditorTrials {
  private readonly pending = new Map<Request, Trials>();

  constructor(private readonly editor: Editor) {
    editor.workspace.listen((event) => {
      if (event.type !== 'file') return;
      for (const [{ uri, controller }, trials] of this.pending) {
        if (event.uri === uri || trials.reading([uri]).some((build) => build.reads(event.uri)))
          controller.abort(new ResponseError(LSPErrorCodes.ContentModified, 'A file has changed.'));
      }
    });
  }

  run<T>(uri: string, token: CancellationToken, use: (trials: Trials) => Promise<T>): Promise<T> {
    const request = { uri, controller: new AbortController() };
    const { signal } = request.controller;
    const listening = token.onCancellationRequested(() =>
      request.controller.abort(new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.')),
    );
    return withTrials(this.editor.workspace, { mayRender: isTrusted(this.editor), signal }, async (trials) => {
      this.pending.set(request, trials);
      try {
        const result = await use(trials);
        signal.throwIfAborted();
        return result;
      } finally {
        this.pending.delete(request);
        listening.dispose();
      }
    });
  }
}
