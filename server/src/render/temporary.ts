// What must not outlive the process: the programs that it has started, and their folders.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const cleanups = new Set<() => void>();

function cleanUp(): void {
  // The latest first, so that a program is gone before its folder is.
  for (const cleanup of [...cleanups].reverse()) cleanup();
  cleanups.clear();
  listen('off');
}

function endBy(signal: NodeJS.Signals): void {
  try {
    cleanUp();
  } finally {
    // With no listener left it ends the process, and the shell sees which signal did.
    process.off(signal, endBy).kill(process.pid, signal);
  }
}

function listen(method: 'on' | 'off'): void {
  process[method]('exit', cleanUp);
  for (const signal of ENDING_SIGNALS) process[method](signal, endBy);
}

/** Has `cleanup` run if the process ends first. It listens no longer than it must: a heard signal waits for the event loop. */
export async function guarded<T>(cleanup: () => void, work: () => Promise<T>): Promise<T> {
  if (cleanups.size === 0) listen('on');
  cleanups.add(cleanup);
  try {
    return await work();
  } finally {
    cleanups.delete(cleanup);
    if (cleanups.size === 0) listen('off');
  }
}

/** A folder that lasts until `use` or the process ends. */
export function withTemporaryFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'leadline-render-')));
  const options = { recursive: true, force: true, maxRetries: 3 };
  return guarded(
    () => rmSync(folder, options),
    () => use(folder).finally(() => rm(folder, options)),
  );
}
