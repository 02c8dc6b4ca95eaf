// A download is made in a folder of its own and then renamed, so the cache never holds half of one.
import { rmSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { guarded } from '../temporary';

export async function withDraft<T>(parent: string, use: (draft: string) => Promise<T>): Promise<T> {
  await mkdir(parent, { recursive: true });
  const draft = await mkdtemp(join(parent, 'download-'));
  const options = { recursive: true, force: true, maxRetries: 3 };
  return guarded(
    () => rmSync(draft, options),
    () => use(draft).finally(() => rm(draft, options)),
  );
}

/** What one download came to. */
export interface Taken {
  /** The version, commit or digest. */
  version: string;
  isNew: boolean;
}
