import type { Checked, CheckRequest } from '../analysis/batch';
import type { ClusterLink } from '../analysis/cluster-link';
import type { Lack } from '../kubernetes/cluster/lacks';
import { joinedReasons } from '../model/wording';
import type { ClusterOptions } from './cluster';
import { exitCodeFor, type FailOn } from './exit';
import { exitCodeWithGaps, type GapOptions } from './gaps';
import { report, type Format } from './report';
import { renderOptionsOf, Run, warn, type RenderOptions } from './run';
import { checkUnlessRepeated } from '../analysis/repeated-check';
import { once } from '../libraries';

interface CheckOptions extends CheckRequest, ClusterOptions, GapOptions, RenderOptions {
  format: Format;
  failOn: FailOn;
  cluster?: boolean;
  fetch?: boolean;
  catalog?: string[];
}

export async function check(paths: string[], options: CheckOptions): Promise<number> {
  if (options.fix && paths.includes('-')) throw new Error('--fix cannot write to standard input.');
  if (!options.cluster && (options.kubeconfig || options.context))
    throw new Error('--kubeconfig and --context need --cluster.');
  const { baseline, updateBaseline = false } = options;
  if (updateBaseline && baseline === false) throw new Error('--update-baseline cannot be used with --no-baseline.');
  const { cache, ...given } = { ...renderOptionsOf(options), catalogs: options.catalog };
  const run = once(() => new Run({ ...given, cache }));
  const { fix, fetch, cluster, snapshot, verbose } = options;
  const readsOnlyFiles = !(fix || updateBaseline || fetch || cluster || snapshot || paths.includes('-'));
  const checkAfresh = (): Promise<Checked> => checkIn(run(), paths, options);
  const checked = await (cache && readsOnlyFiles
    ? checkUnlessRepeated(cache, [paths, given, baseline, verbose], checkAfresh)
    : checkAfresh());
  report(options.format, checked);
  const { results, coverage } = checked;
  const fresh = results.filter(({ known }) => !known);
  return run().exitCode(exitCodeWithGaps(exitCodeFor(fresh, options.failOn), coverage, options));
}

async function checkIn(run: Run, paths: string[], options: CheckOptions): Promise<Checked> {
  const batch = run.batch(paths);
  const notCompared = await withClusterChecks(run.analysis.cluster, options, async () => {
    await batch.load();
    // What cannot be downloaded is a gap, which the summary names.
    if (options.fetch) await (await import('./fetch')).fetchFor(run, batch, console.error, true);
    await batch.render();
  });
  return batch.check(options, notCompared);
}

/** Renders need the cluster's version, and the files tell what else to read. Returns why some cannot be compared. */
async function withClusterChecks(
  link: ClusterLink,
  options: CheckOptions,
  loadFiles: () => Promise<void>,
): Promise<Lack[]> {
  if (!options.cluster && !options.snapshot) return loadFiles().then(() => []);
  const [{ withCluster }, { loadClusterChecks }, { Counterparts }] = await Promise.all([
    import('./cluster'),
    import('../cluster/session/checks'),
    import('../cluster/session/counterparts'),
  ]);
  return withCluster(options, async (reader, label) => {
    const unknown = await loadClusterChecks(link, reader, label, loadFiles);
    if (unknown.length > 0) warn(`Checks treat these as unknown. ${joinedReasons(unknown)}`);
    const counterparts = new Counterparts(link);
    await counterparts.load(reader, options.snapshot !== undefined);
    return counterparts.lacks(unknown);
  });
}
