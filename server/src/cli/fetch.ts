import { terminalSafe } from '../markup';
import { EXIT } from './exit';
import { Run } from './run';
import { print } from './output';

export async function fetch(paths: string[]): Promise<number> {
  const run = new Run();
  const batch = run.batch(paths);
  await batch.load();
  run.progress.clear();
  const { results, summary } = await batch.fetchCharts(({ chart, outcome, reason }) =>
    print(`${terminalSafe(`${outcome.padEnd(10)} ${chart}${reason ? `: ${reason}` : ''}`)}\n`),
  );
  print(`${summary}\n`);
  return results.some(({ outcome }) => outcome === 'failed') ? EXIT.findings : EXIT.clean;
}
