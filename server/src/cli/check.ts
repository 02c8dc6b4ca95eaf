import { resolve } from 'node:path';
import { BASELINE_FILE } from '../config/baseline-file';
import { EVERYWHERE } from '../config/settings';
import { parseVersion } from '../kubernetes/version';
import { joinedReasons, quote } from '../model/wording';
import type { Build } from '../model/build';
import { isFileUri, nameOf, pathOf } from '../model/uris';
import { Baselines } from '../analysis/baselines';
import { withTrials } from '../analysis/trials';
import type { Workspace } from '../analysis/workspace';
import { requireUsable, updateBaselines } from './baseline';
import type { ClusterOptions } from './cluster';
import { exitCodeFor, type FailOn } from './exit';
import { exitCodeWithGaps, type GapOptions } from './gaps';
import { existing, Inputs } from './inputs';
import { Progress } from './progress';
import { reachedBy } from './reached';
import { report, type Format } from './report';
import { resultsIn, type Result } from './results';
import { Run, warn } from './run';
import { runCoverageOf } from './understood';

const MOST_TRIAL_RENDERS = 200;

interface CheckOptions extends ClusterOptions, GapOptions {
  format: Format;
  failOn: FailOn;
  /** False for `--no-baseline`. */
  baseline?: string | false;
  updateBaseline?: boolean;
  fix?: boolean;
  cluster?: boolean;
  helmValues?: string[];
  kubernetesVersion?: string;
}

export async function check(paths: string[], options: CheckOptions): Promise<number> {
  if (options.fix && paths.includes('-')) throw new Error('--fix cannot write to standard input.');
  if (!options.cluster && (options.kubeconfig || options.context))
    throw new Error('--kubeconfig and --context need --cluster.');
  const { kubernetesVersion, baseline, updateBaseline = false } = options;
  if (updateBaseline && baseline === false) throw new Error('--update-baseline cannot be used with --no-baseline.');
  if (kubernetesVersion !== undefined && parseVersion(kubernetesVersion) === undefined)
    throw new Error(`${quote(kubernetesVersion)} is not a Kubernetes version. Write it like 1.34.`);
  const helmValues = (options.helmValues ?? []).map((file) => existing(file) && resolve(file));
  const inputs = new Inputs(paths);
  function newRun(): Run {
    const made = new Run(helmValues);
    if (kubernetesVersion) made.workspace.view.setEditorSettings(EVERYWHERE, { kubernetesVersion });
    return made;
  }
  const run = newRun();
  const { workspace } = run;
  const progress = new Progress();

  let named: string[] = [];
  let wanted: Build[] = [];
  const notCompared = await withClusterChecks(workspace, options, async () => {
    await inputs.load(workspace, progress);
    named = [...workspace.files.keys()].filter((uri) => inputs.includes(uri));
    wanted = await renderAll(workspace, named, progress);
  });

  const trialOptions = { mayRender: true, neighbours: inputs.neighbours };
  const baselines = baseline === false ? undefined : new Baselines(workspace, baseline ? resolve(baseline) : undefined);
  async function widenedTo(folder: string, uris: string[]): Promise<Workspace> {
    const wider = newRun().workspace;
    await new Inputs([folder]).load(wider, progress);
    await renderAll(wider, uris, progress);
    progress.clear();
    return wider;
  }
  const filesFor = (builds: Build[]): string[] =>
    [...new Set([...named, ...reachedBy(workspace, builds)])].filter(isFileUri).sort();
  const render = async (): Promise<string[]> => filesFor(await renderAll(workspace, named, progress));
  const baselineRun = baselines && {
    workspace,
    baselines,
    inputs,
    neighbours: trialOptions.neighbours,
    widenedTo,
    render,
  };
  if (options.fix) {
    progress.clear();
    if (baselineRun) requireUsable(baselineRun, named, updateBaseline);
    await (await import('./fix')).fixFiles(run, named, trialOptions);
    wanted = await renderAll(workspace, named, progress);
  }

  const uris = filesFor(wanted);
  progress.clear();
  if (baselineRun) requireUsable(baselineRun, uris, updateBaseline);
  if (baselineRun && updateBaseline) await updateBaselines(baselineRun, uris);
  const results = await withTrials(workspace, { ...trialOptions, mostRenders: MOST_TRIAL_RENDERS }, async (trials) => {
    const byFile: Result[][] = [];
    for (const [index, uri] of uris.entries()) {
      progress.show('Checking files', index, uris.length);
      byFile.push(await resultsIn(trials, uri, inputs.includes(uri), baselines));
    }
    return byFile.flat();
  });
  progress.clear();
  const read = named.filter((uri) => inputs.namedUris.includes(uri) || nameOf(uri) !== BASELINE_FILE);
  const coverage = runCoverageOf(workspace, inputs, read, wanted, notCompared);
  report(options.format, results, coverage, pathOf(workspace.view.roots[0]!));
  const fresh = results.filter(({ known }) => !known);
  return run.exitCode(exitCodeWithGaps(exitCodeFor(fresh, options.failOn), coverage, options));
}

async function renderAll(workspace: Workspace, named: string[], progress: Progress): Promise<Build[]> {
  workspace.survey();
  const wanted = workspace.builds.wantedFor(named);
  let done = 0;
  const peers = workspace.builds.peersOf(wanted);
  workspace.renders.want(wanted, peers);
  await workspace.renders.update(() => progress.show('Rendering', ++done, wanted.length + peers.length));
  return wanted;
}

/** Renders need the cluster's version, and the files tell what else to read. Returns why some cannot be compared. */
async function withClusterChecks(
  workspace: Workspace,
  options: CheckOptions,
  loadFiles: () => Promise<void>,
): Promise<string[]> {
  if (!options.cluster && !options.snapshot) return loadFiles().then(() => []);
  const [{ withCluster }, { loadClusterChecks }, { Counterparts }] = await Promise.all([
    import('./cluster'),
    import('../cluster/session/checks'),
    import('../cluster/session/counterparts'),
  ]);
  return withCluster(options, async (reader, label) => {
    const unknown = await loadClusterChecks(workspace, reader, label, loadFiles);
    if (unknown.length > 0) warn(`Checks take these as unknown. ${joinedReasons(unknown)}`);
    const counterparts = new Counterparts(workspace);
    await counterparts.load(reader, options.snapshot !== undefined);
    return counterparts.lacks().filter((lack) => !unknown.includes(lack));
  });
}
