// All that builds take from elsewhere, each as one download.
import { rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { readFileContent } from '../../files/read-file';
import type { Build, Remote, RemoteChart } from '../../model/build';
import type { Files } from '../../model/files';
import { LIMITS } from '../../syntax/limits';
import { cacheFolderOf, findArchive } from '../helm/cache';
import { canPull, pull } from '../helm/pull';
import { COMMIT, digest, downloadOf, fetchedPathOf, pinOf } from './cache';
import { keepingDenial } from './denials';
import { withDraft, type Taken } from './draft';
import { checkOut } from './git';

/** Gets the text at a URL. Undefined if there is none. */
export type GetText = (url: string, mostBytes: number) => Promise<string | undefined>;

export interface Download {
  /** The same for two that come to the same. */
  key: string;
  kind: 'chart' | 'repository' | 'file';
  /** It may hold a login. */
  title(version?: string): string;
  /** It is not in the cache, and the files say enough to get it. */
  isMissing(): Promise<boolean>;
  run(signal: AbortSignal, getText: GetText): Promise<Taken>;
}

export function downloadsOf(builds: readonly Build[], files: Files): Download[] {
  const all = builds.flatMap((build) => [
    ...(build.charts?.(files) ?? []).map(ofChart),
    ...(build.remotes?.(files) ?? []).map(ofRemote),
  ]);
  return [...new Map(all.map((download) => [download.key, download])).values()];
}

function ofChart(chart: RemoteChart): Download {
  const { name, version: asked, repository } = chart;
  return {
    key: `${cacheFolderOf(chart)} ${asked}`,
    kind: 'chart',
    title: (version = asked) =>
      `${name} ${version}${version === asked ? '' : ` (for ${asked})`}${repository && ` from ${repository}`}`,
    isMissing: async () => canPull(chart) && (await findArchive(chart, process.cwd())) === undefined,
    run: (signal) => keepingDenial(chart, pull(chart, signal)),
  };
}

function ofRemote(remote: Remote): Download {
  const isMissing = async (): Promise<boolean> => fetchedPathOf(remote) === undefined;
  if (remote.type === 'git') {
    const { url, ref } = remote;
    const title = (version = COMMIT.test(ref) ? ref.slice(0, 12) : ref): string => `${url} ${version}`;
    return {
      key: pinOf(remote),
      kind: 'repository',
      title,
      isMissing,
      run: (signal) => keepingDenial(remote, checkOut(remote, signal)),
    };
  }
  // A query may hold a token.
  const [address] = remote.url.split('?');
  return {
    key: downloadOf(remote.url),
    kind: 'file',
    title: (version) => `${address}${version ? ` with the digest ${version}` : ''}`,
    isMissing,
    run: (_, getText) => saveFile(remote.url, getText),
  };
}

async function saveFile(url: string, getText: GetText): Promise<Taken> {
  const text = await getText(url, LIMITS.fileBytes);
  if (text === undefined) throw new Error('the server has no such file');
  if (/^\s*<!doctype html/i.test(text)) throw new Error('the server answers with a web page, such as that of a login');
  const path = downloadOf(url);
  const isNew = readFileContent(path)?.text !== text;
  await withDraft(dirname(path), async (draft) => {
    await writeFile(join(draft, 'file'), text);
    await rename(join(draft, 'file'), path);
  });
  return { version: digest(text).slice(0, 12), isNew };
}
