import {
  MessageType,
  ShowMessageNotification,
  type CancellationToken,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { FETCH_COMMAND, FetchCharts, FetchMissing, FetchProgress, type Outcome } from '../protocol';
import { isTrusted, type Editor } from './editor';
import { serveFetchOffer } from './fetch-offer';
import type { Indexer } from './indexer';
import type { Rendering } from './renders';

/** Downloads what the workspace needs, on our own request or on the command of the light bulb. Returns what to announce. */
export function serveFetch(editor: Editor, indexer: Indexer, rendering: Rendering): ServerCapabilities {
  const { connection, analysis } = editor;

  async function fetchAll(
    cancellation: CancellationToken,
    onlyMissing = false,
  ): Promise<Outcome<{ summary: string; failures: string[] }>> {
    if (!isTrusted(editor)) return { error: 'Leadline runs helm only in a trusted workspace.' };
    await indexer.whenIdle();
    const stop = new AbortController();
    cancellation.onCancellationRequested(() => stop.abort());
    const { downloader } = await import('../cluster/client/download');
    const { results, summary } = await rendering.busyWith(() =>
      analysis.previews.fetch({
        getText: downloader(stop.signal),
        signal: stop.signal,
        onlyMissing,
        onProgress: (done, total) => void connection.sendNotification(FetchProgress, { done, total }),
      }),
    );
    const definitions = await rendering.busyWith(() => analysis.previews.fetchDefinitions(downloader(stop.signal)));
    rendering.resume();
    const failures = results.flatMap(({ title, reason }) => (reason ? `${title}: ${reason}.` : []));
    for (const { kind, reason } of definitions.results) if (reason) failures.push(`${kind}: ${reason}.`);
    return { summary: [summary, definitions.summary ?? []].flat().join(' '), failures };
  }

  connection.onRequest(FetchCharts, (cancellation) => fetchAll(cancellation));
  connection.onRequest(FetchMissing, (cancellation) => fetchAll(cancellation, true));
  if (editor.environment.hasFetchCommand) {
    serveFetchOffer(editor, indexer);
    return {};
  }

  connection.onExecuteCommand(async ({ command }, cancellation) => {
    if (command !== FETCH_COMMAND) throw new Error(`There is no command ${command}.`);
    const outcome = await fetchAll(cancellation);
    const lines = 'error' in outcome ? [outcome.error] : [outcome.summary, ...outcome.failures];
    const type = 'error' in outcome || outcome.failures.length > 0 ? MessageType.Warning : MessageType.Info;
    await connection.sendNotification(ShowMessageNotification.type, { type, message: lines.join('\n') });
  });
  return { executeCommandProvider: { commands: [FETCH_COMMAND] } };
}
