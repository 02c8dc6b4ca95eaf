import { terminalSafe } from '../markup';
import { chartsOf, fetchCharts, summaryOf } from '../render/helm/fetch';
import { EXIT } from './exit';
import { Inputs } from './inputs';
import { Progress } from './progress';
import { Run } from './run';
import { print } from './output';

export async function fetch(paths: string[]): Promise<number> {
  const [{ workspace }, inputs, progress] = [new Run(), new Inputs(paths), new Progress()];
  await inputs.load(workspace, progress);
  progress.clear();
  workspace.survey();
  const wanted = workspace.builds.wantedFor([...workspace.files.keys()].filter((uri) => inputs.includes(uri)));
  const charts = chartsOf(wanted, workspace.view.snapshot());
  const results = await fetchCharts(charts, new AbortController().signal, ({ chart, outcome, reason }) =>
    print(`${terminalSafe(`${outcome.padEnd(10)} ${chart}${reason ? `: ${reason}` : ''}`)}\n`),
  );
  print(`${summaryOf(results)}\n`);
  return results.some(({ outcome }) => outcome === 'failed') ? EXIT.findings : EXIT.clean;
}
