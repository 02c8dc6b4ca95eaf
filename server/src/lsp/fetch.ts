import {
  MessageType,
  ShowMessageNotification,
  type CancellationToken,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { FETCH_COMMAND, FetchCharts, type Outcome } from '../protocol';
import { isTrusted, type Editor } from './editor';
import type { Indexer } from './indexer';

/** Downloads the workspace's charts, on our own request or on the command of the light bulb. Returns what to announce. */
export function serveFetch(editor: Editor, indexer: Indexer, renderAgain: () => void): ServerCapabilities {
  const { connection, analysis } = editor;

  async function fetchAll(cancellation: CancellationToken): Promise<Outcome<{ summary: string; failures: string[] }>> {
    if (!isTrusted(editor)) return { error: 'Leadline runs helm only in a trusted workspace.' };
    await indexer.whenIdle();
    const stop = new AbortController();
    cancellation.onCancellationRequested(() => stop.abort());
    const { results, summary } = await analysis.previews.fetchCharts(stop.signal);
    const { downloader } = await import('../cluster/client/download');
    const definitions = await analysis.previews.fetchDefinitions(downloader(stop.signal));
    renderAgain();
    const failures = results.flatMap(({ chart, reason }) => (reason ? `${chart}: ${reason}.` : []));
    for (const { kind, reason } of definitions.results) if (reason) failures.push(`${kind}: ${reason}.`);
    return { summary: [summary, definitions.summary ?? []].flat().join(' '), failures };
  }

  connection.onRequest(FetchCharts, fetchAll);
  if (editor.environment.hasFetchCommand) return {};

  connection.onExecuteCommand(async ({ command }, cancellation) => {
    if (command !== FETCH_COMMAND) throw new Error(`There is no command ${command}.`);
    const outcome = await fetchAll(cancellation);
    const lines = 'error' in outcome ? [outcome.error] : [outcome.summary, ...outcome.failures];
    const type = 'error' in outcome || outcome.failures.length > 0 ? MessageType.Warning : MessageType.Info;
    await connection.sendNotification(ShowMessageNotification.type, { type, message: lines.join('\n') });
  });
  return { executeCommandProvider: { commands: [FETCH_COMMAND] } };
}
