import { terminalSafe } from '../markup';
import { EXIT } from './exit';
import { Run } from './run';
import { print } from './output';
import { fetchDefinitions } from './fetch-definitions';

export async function fetch(paths: string[], { catalog }: { catalog?: string[] }): Promise<number> {
  const run = new Run({ catalogs: catalog });
  const batch = run.batch(paths);
  await batch.load();
  run.progress.clear();
  const { results, summary } = await batch.fetchCharts(({ chart, outcome, reason }) =>
    print(`${terminalSafe(`${outcome.padEnd(10)} ${chart}${reason ? `: ${reason}` : ''}`)}\n`),
  );
  print(`${summary}\n`);
  const hasFailed = await fetchDefinitions(batch, (line) => print(`${line}\n`));
  return hasFailed || results.some(({ outcome }) => outcome === 'failed') ? EXIT.findings : EXIT.clean;
}
