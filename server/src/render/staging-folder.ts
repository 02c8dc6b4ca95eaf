// The one temporary folder in which the renders of a run get their copies.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { withTemporaryFolder } from './temporary';
import type { CopyRoot } from './tree-copy';

/** It has a root for each copy that is in use. The next copy takes one over, with its folders and the files that they share. */
export class StagingFolder {
  private readonly free: CopyRoot[] = [];
  private count = 0;

  constructor(private readonly path: string) {}

  takeUsed(): CopyRoot | undefined {
    return this.free.pop();
  }

  takeNew(): CopyRoot {
    return { path: join(this.path, String(++this.count)), files: new Map(), folders: new Set(), isPlain: true };
  }

  async giveBack(root: CopyRoot): Promise<void> {
    if (root.isPlain) this.free.push(root);
    else await rm(root.path, { recursive: true, force: true, maxRetries: 3 });
  }
}

let users = 0;
let open: { folder: StagingFolder; close(): Promise<void> } | undefined;

function opened(): NonNullable<typeof open> {
  let [folder, release] = [undefined as StagingFolder | undefined, (): void => {}];
  const removed = withTemporaryFolder((path) => {
    folder = new StagingFolder(path);
    return new Promise<void>((resolve) => (release = resolve));
  });
  return { folder: folder!, close: () => (release(), removed) };
}

/** Keeps the folder, if some render makes one, until `work` is done. */
export async function keepingStagingFolder<T>(work: () => Promise<T>): Promise<T> {
  users++;
  try {
    return await work();
  } finally {
    if (--users === 0) {
      const closing = open;
      open = undefined;
      await closing?.close();
    }
  }
}

export function withStagingFolder<T>(use: (folder: StagingFolder) => Promise<T>): Promise<T> {
  return keepingStagingFolder(() => use((open ??= opened()).folder));
}
