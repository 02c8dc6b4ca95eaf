import type { Batch } from '../analysis/batch';
import { downloader } from '../cluster/client/download';
import { terminalSafe } from '../markup';

/** Call it after the charts are fetched. Returns whether a catalogue that the user chose has failed. */
export async function fetchDefinitions(batch: Batch, say: (line: string) => void): Promise<boolean> {
  const { results, summary } = await batch.fetchDefinitions(
    downloader(),
    ({ outcome, kind, apiVersion, from, reason }) =>
      say(
        terminalSafe(
          `${outcome.padEnd(10)} ${kind} (${apiVersion})${from ? ` from ${from}` : ''}${reason ? `: ${reason}` : ''}`,
        ),
      ),
  );
  if (summary) say(summary);
  return results.some(({ outcome }) => outcome === 'failed');
}
