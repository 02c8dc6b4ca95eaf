// The one place where anything is downloaded, by the user's own helm with its own logins.
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { isUnknown } from '../../data';
import type { Build, RemoteChart } from '../../model/build';
import type { Files } from '../../model/files';
import { counted } from '../../model/wording';
import { explain, runTool } from '../run';
import { findArchive, cacheFolderOf } from './cache';

const AT_ONCE = 4;
const EXACT_VERSION = /^v?\d+\.\d+\.\d+([-+_][\w.+-]*)?$/;

export interface Fetched {
  /** Its name, version and repository, without a login. */
  chart: string;
  outcome: 'downloaded' | 'cached' | 'failed';
  reason?: string;
}

export function chartsOf(builds: readonly Build[], files: Files): RemoteChart[] {
  const all = builds.flatMap((build) => build.charts?.(files) ?? []);
  return [...new Map(all.map((chart) => [`${cacheFolderOf(chart)} ${chart.version}`, chart])).values()];
}

export async function fetchCharts(
  charts: readonly RemoteChart[],
  signal: AbortSignal,
  onFetched: (fetched: Fetched) => void,
): Promise<Fetched[]> {
  const results: Fetched[] = [];
  const limit = pLimit(AT_ONCE);
  async function fetchOne(chart: RemoteChart): Promise<void> {
    if (signal.aborted) return;
    results.push(await fetched(chart, signal));
    onFetched(results.at(-1)!);
  }
  await Promise.all(charts.map((chart) => limit(fetchOne, chart)));
  return results;
}

async function fetched(chart: RemoteChart, signal: AbortSignal): Promise<Fetched> {
  const title = (version: string): string =>
    withoutLogins(`${chart.name} ${version}${chart.repository && ` from ${chart.repository}`}`);
  // A range may have a newer version by now.
  if (EXACT_VERSION.test(chart.version) && (await findArchive(chart, process.cwd())) !== undefined)
    return { chart: title(chart.version), outcome: 'cached' };
  try {
    const version = await pull(chart, signal);
    return {
      chart: title(version === chart.version ? version : `${version} (for ${chart.version})`),
      outcome: 'downloaded',
    };
  } catch (error) {
    return { chart: title(chart.version), outcome: 'failed', reason: withoutLogins((error as Error).message) };
  }
}

export function summaryOf(results: readonly Fetched[]): string {
  if (results.length === 0) return 'These files need no chart from a repository.';
  const count = (wanted: Fetched['outcome']): number => results.filter(({ outcome }) => outcome === wanted).length;
  return `${counted(count('downloaded'), 'chart')} downloaded, ${count('cached')} already here, ${count('failed')} failed.`;
}

const withoutLogins = (text: string): string => text.replace(/\/\/[^/\s]*@/g, '//');

/** Returns the version that it got. */
async function pull(chart: RemoteChart, signal: AbortSignal): Promise<string> {
  const { repository, name, version, isPlainHttp } = chart;
  if (!repository) throw new Error('its repository is not in these files');
  if ([repository, name, version].some(isUnknown))
    throw new Error('it holds a variable whose value is not in these files');
  if (!/^\w[\w./-]*$/.test(name)) throw new Error('that is not the name of a chart');
  const alias = /^(?:@|alias:)(\w[\w.-]*)$/.exec(repository)?.[1];
  const isRegistry = repository.startsWith('oci://');
  const source =
    alias || isRegistry ? [`${alias ?? repository.replace(/\/+$/, '')}/${name}`] : [name, `--repo=${repository}`];
  const volumeIndex = cacheFolderOf(chart);
  await mkdir(volumeIndex, { recursive: true });
  const draft = await mkdtemp(join(volumeIndex, 'download-'));
  try {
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
    // A registry's tag need not be the chart's version.
    const kept =
      /^[\w.+-]+$/.test(version) && !/^v?\d+(\.\d+)?$|\.x/i.test(version)
        ? version
        : (/-(v?\d+\.\d+\.\d+.*)\.tgz$/.exec(file)?.[1] ?? '0.0.0');
    await rename(join(draft, file), join(volumeIndex, `${kept}.tgz`));
    return kept;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
