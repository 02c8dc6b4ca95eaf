// Downloads a chart, by the user's own helm with its own logins.
import { readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { isUnknown } from '../../data';
import { tar } from '../../libraries';
import type { RemoteChart } from '../../model/build';
import { withDraft, type Taken } from '../remote/draft';
import { explain, runTool } from '../run';
import { cacheFolderOf, findArchive } from './cache';
import { CHART_FILE } from './chart';

const EXACT_VERSION = /^v?\d+\.\d+\.\d+([-+_][\w.+-]*)?$/;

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
  return withDraft(folder, async (draft) => {
    const args = [
      'pull',
      ...source,
      `--version=${version}`,
      `--destination=${draft}`,
      ...(isPlainHttp ? ['--plain-http'] : []),
    ];
    const result = await runTool('helm', args, signal, { folder: process.cwd(), mayDownload: true });
    if (!result) throw new Error('helm is not on the PATH');
    if (!('text' in result))
      throw new Error('skipped' in result ? result.skipped : explain('helm', result.stderr, draft));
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
