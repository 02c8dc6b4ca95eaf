import type { Batch } from '../analysis/batch';
import { downloader } from '../cluster/client/download';
import { terminalSafe } from '../markup';
import { EXIT } from './exit';
import { fetchDefinitions } from './fetch-definitions';
import { print } from './output';
import { Run } from './run';

export async function fetch(paths: string[], { catalog }: { catalog?: string[] }): Promise<number> {
  const run = new Run({ catalogs: catalog });
  const batch = run.batch(paths);
  await batch.load();
  return (await fetchFor(run, batch, (line) => print(`${line}\n`))) ? EXIT.findings : EXIT.clean;
}

/** Returns whether a download has failed. */
export async function fetchFor(
  { progress }: Run,
  batch: Batch,
  say: (line: string) => void,
  onlyMissing = false,
): Promise<boolean> {
  const tell = (line: string): void => {
    progress.clear();
    say(terminalSafe(line));
  };
  const { results, summary } = await batch.fetch({
    getText: downloader(),
    signal: new AbortController().signal,
    onlyMissing,
    onFetched: ({ title, outcome, reason }) => tell(`${outcome.padEnd(10)} ${title}${reason ? `: ${reason}` : ''}`),
    onProgress: (done, total) => progress.showNow('Fetching', done, total),
  });
  if (results.length > 0 || !onlyMissing) tell(summary);
  return (await fetchDefinitions(batch, tell)) || results.some(({ outcome }) => outcome === 'failed');
}
