// Repositories and files that `leadline fetch` has downloaded.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { chartCacheFolder } from '../../cache-folder';
import { LOCAL_DISK } from '../../files/local-disk';
import type { Remote, RemoteRepository } from '../../model/build';
import { fileUri, isInside } from '../../model/uris';
import { withoutLogin } from '../offline';

const { answersTo } = LOCAL_DISK;

export const COMMIT = /^([\da-f]{40}|[\da-f]{64})$/;

export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** It holds a checkout for each commit, and a pin for each branch or tag. */
export function repositoryFolder({ url }: RemoteRepository): string {
  return join(chartCacheFolder(), 'git', digest(withoutLogin(url).replace(/(\.git)?\/*$/, '')));
}

/** The file that says which commit a ref had when it was last fetched. */
export const pinOf = (remote: RemoteRepository): string => join(repositoryFolder(remote), `ref-${digest(remote.ref)}`);

/** It exists if the ref is a tag. */
export const tagMarkOf = (remote: RemoteRepository): string => `${pinOf(remote)}-tag`;

/** Its checkout has all that the ref has, now and later. A branch moves on, and submodules are not fetched. */
export const isWholeAndFixed = (remote: RemoteRepository, checkout: string): boolean =>
  (COMMIT.test(remote.ref) || answersTo(tagMarkOf(remote))) && !answersTo(join(checkout, '.gitmodules'));

export const downloadOf = (url: string): string => join(chartCacheFolder(), 'files', digest(withoutLogin(url)));

/** The path of a file, or of the top of a checkout. Undefined if it has not been fetched. */
export function fetchedPathOf(remote: Remote): string | undefined {
  if (remote.type === 'file') return [downloadOf(remote.url)].find(answersTo);
  const commit = COMMIT.test(remote.ref) ? remote.ref : (LOCAL_DISK.textFile(pinOf(remote))?.text ?? '');
  return COMMIT.test(commit) ? [join(repositoryFolder(remote), commit)].find(answersTo) : undefined;
}

export const isInCheckout = (uri: string): boolean => isInside(uri, fileUri(join(chartCacheFolder(), 'git')));
