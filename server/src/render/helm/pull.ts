// Downloads a chart, by the user's own helm with its own logins.
import { readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { isUnknown } from '../../data';
import { tar } from '../../libraries';
import type { RemoteChart } from '../../model/build';
import { Denial } from '../remote/denials';
import { withDraft, type Taken } from '../remote/draft';
import { explain, runTool } from '../run';
import { cacheFolderOf, findArchive } from './cache';
import { CHART_FILE } from './chart';

const EXACT_VERSION = /^v?\d+\.\d+\.\d+([-+_][\w.+-]*)?$/;

/** What helm prints when it has read a repository's index or asked a registry. A refused login reads otherwise. */
const NO_SUCH_CHART =
  /chart ".*" not found in \S+ repository|no chart (name|version) found|could not locate a version matching|\/\S+:\S+: not found$|(manifest|name) unknown/m;
const NO_SUCH_NAME = /not found in \S+ repository|no chart name found|name unknown|status code 404/;

function obstacleTo({ repository, name, version }: RemoteChart): string | undefined {
  if (!repository) return 'its repository is not in these files';
  if ([repository, name, version].some(isUnknown)) return 'it holds a variable whose value is not in these files';
  return /^\w[\w./-]*$/.test(name) ? undefined : 'that is not the name of a chart';
}

export const canPull = (chart: RemoteChart): boolean => obstacleTo(chart) === undefined;

export async function pull(chart: RemoteChart, signal: AbortSignal): Promise<Taken> {
  const { repository, name, version, isPlainHttp } = chart;
  // A range may have a newer version by now.
  if (EXACT_VERSION.test(version) && (await findArchive(chart, process.cwd())) !== undefined)
    return { version, isNew: false };
  if (!canPull(chart)) throw new Error(obstacleTo(chart));
  const alias = /^(?:@|alias:)(\w[\w.-]*)$/.exec(repository)?.[1];
  const isRegistry = repository.startsWith('oci://');
  const source =
    alias || isRegistry ? [`${alias ?? repository.replace(/\/+$/, '')}/${name}`] : [name, `--repo=${repository}`];
  const folder = cacheFolderOf(chart);
  const plainHttp = isPlainHttp ? ['--plain-http'] : [];
  const options = { folder: process.cwd(), mayDownload: true };
  return withDraft(folder, async (draft) => {
    const args = ['pull', ...source, `--version=${version}`, `--destination=${draft}`, ...plainHttp];
    const result = await runTool('helm', args, signal, options);
    if (!result) throw new Error('helm is not on the PATH');
    if ('skipped' in result) throw new Error(result.skipped);
    if (!('text' in result)) {
      const reason = explain('helm', result.stderr, draft);
      // An alias goes by helm's own copy of the index, which may be old.
      if (alias || !NO_SUCH_CHART.test(result.stderr)) throw new Error(reason);
      // Helm has the same words for a wrong name and a wrong version.
      const any = await runTool('helm', ['show', 'chart', ...source, '--devel', ...plainHttp], signal, options);
      throw new Denial(reason, any && 'stderr' in any && NO_SUCH_NAME.test(any.stderr) ? 'name' : 'version');
    }
    const [file = ''] = await readdir(draft);
    if (!(await isWholeChart(join(draft, file)))) throw new Error('what the server sent is not a whole chart');
    // A registry's tag need not be the chart's version.
    const kept =
      /^[\w.+-]+$/.test(version) && !/^v?\d+(\.\d+)?$|\.x/i.test(version)
        ? version
        : (/-(v?\d+\.\d+\.\d+.*)\.tgz$/.exec(file)?.[1] ?? '0.0.0');
    await rename(join(draft, file), join(folder, `${kept}.tgz`));
    return { version: kept, isNew: true };
  });
}

/** Helm keeps whatever it is sent, such as the page of a proxy. */
async function isWholeChart(archive: string): Promise<boolean> {
  const paths: string[] = [];
  return tar()
    .list({ file: archive, strict: true, onReadEntry: ({ path }) => paths.push(path) })
    .then(
      () => paths.some((path) => path.endsWith(`/${CHART_FILE}`)),
      () => false,
    );
}
