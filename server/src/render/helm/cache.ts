// Charts that have been downloaded: by `leadline fetch`, or by helm into its own cache.
import { existsSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { stringAt } from '../../data';
import { chartCacheFolder } from '../../cache-folder';
import { LOCAL_DISK } from '../../files/local-disk';
import { semver, tar } from '../../libraries';
import type { RemoteChart } from '../../model/build';
import { readDocument } from '../../syntax/document';
import { digest } from '../remote/cache';
import { runTool } from '../run';
import { observe } from '../../cache/observations';

export const UNFETCHED = 'not downloaded. Run "leadline fetch", or Fetch Charts in the editor';

/** It holds `VERSION.tgz` for each version. */
export function cacheFolderOf({ repository, name }: RemoteChart): string {
  return join(
    chartCacheFolder(),
    `${name.replace(/[^\w.-]/g, '_')}-${digest(`${repository.replace(/\/+$/, '')}/${name}`)}`,
  );
}

function namesIn(folder: string | undefined, recursive = false): string[] {
  return (folder ? LOCAL_DISK.entriesOf(folder) : []).flatMap((entry) =>
    recursive && entry.isDirectory()
      ? namesIn(join(folder!, entry.name), true).map((name) => join(entry.name, name))
      : entry.name,
  );
}

function best(archives: ReadonlyMap<string, string>, wanted: string): string | undefined {
  if (archives.size === 0) return undefined;
  // Go's ranges may have commas where npm's have spaces.
  const version = archives.has(wanted)
    ? wanted
    : semver().maxSatisfying([...archives.keys()], wanted.replaceAll(',', ' '));
  return archives.get(version ?? '');
}

function archivesIn(folder: string | undefined, prefix: string): Map<string, string> {
  const names = namesIn(folder).filter((name) => name.startsWith(prefix) && name.endsWith('.tgz'));
  return new Map(names.map((name) => [name.slice(prefix.length, -'.tgz'.length), join(folder!, name)]));
}

let helmEnvironment: Promise<string> | undefined;

async function helmFolder(variable: string, folder: string): Promise<string | undefined> {
  helmEnvironment ??= runTool('helm', ['env'], new AbortController().signal, { folder }).then((result) =>
    result && 'text' in result ? result.text : '',
  );
  return new RegExp(`^${variable}="(.+)"`, 'm').exec(await helmEnvironment)?.[1];
}

/** Helm 4 files a chart under its digest, so only its contents tell which it is. */
async function archivesByContent(name: string, folder: string | undefined): Promise<Map<string, string>> {
  const archives = new Map<string, string>();
  for (const file of namesIn(folder, true).filter((each) => each.endsWith('.chart'))) {
    const chart = await unpacked(join(folder!, file)).catch(() => undefined);
    const { value } = readDocument((chart && LOCAL_DISK.textFile(join(chart, 'Chart.yaml'))?.text) ?? '');
    if (stringAt(value, 'name') === name) archives.set(stringAt(value, 'version') ?? '', join(folder!, file));
  }
  return archives;
}

/** The path of the newest archive that meets its version. Helm is asked for its caches in `folder`. */
export async function findArchive(chart: RemoteChart, folder: string): Promise<string | undefined> {
  const { name, version } = chart;
  return (
    best(archivesIn(cacheFolderOf(chart), ''), version) ??
    best(archivesIn(await helmFolder('HELM_REPOSITORY_CACHE', folder), `${name}-`), version) ??
    best(await archivesByContent(name, await helmFolder('HELM_CONTENT_CACHE', folder)), version)
  );
}

/** A folder with its files, from which findings are traced. Helm itself is given the archive. */
export async function unpacked(archive: string): Promise<string> {
  const { size, mtimeMs } = statSync(archive);
  const parent = join(chartCacheFolder(), 'unpacked');
  const folder = join(parent, digest(`${archive} ${size} ${mtimeMs}`));
  // An archive that is downloaded again may hold other files.
  observe('time', archive, () => String(mtimeMs));
  if (existsSync(folder)) return folder;
  await mkdir(parent, { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  try {
    await tar().extract({
      file: archive,
      cwd: draft,
      strip: 1,
      filter: (_, entry) => 'type' in entry && entry.type === 'File',
    });
    // Another process may have been quicker.
    await rename(draft, folder).catch((error) => (existsSync(folder) ? undefined : Promise.reject(error)));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}
