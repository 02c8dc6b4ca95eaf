import { closeSync, lstatSync, openSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** It is held only to read and write one file, so one of this age was left by a run that was killed. */
const ABANDONED_MS = 30_000;
const RETRY_MS = 20;

/** Keeps other runs of Leadline from changing a file meanwhile. */
export async function withLock(path: string, change: () => void): Promise<void> {
  const lock = `${path}.lock`;
  while (!take(lock)) {
    const { mtimeMs = Date.now() } = lstatSync(lock, { throwIfNoEntry: false }) ?? {};
    if (Math.abs(Date.now() - mtimeMs) > ABANDONED_MS) rmSync(lock, { force: true });
    else await sleep(RETRY_MS);
  }
  try {
    change();
  } finally {
    rmSync(lock, { force: true });
  }
}

function take(lock: string): boolean {
  try {
    closeSync(openSync(lock, 'wx'));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}
