// Runs of `leadline check`, with and without what an earlier run has left in the cache.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { wallTime } from './measure';

/** V8's compiled code lies elsewhere, so it stays warm. */
export const emptyCache = () => rmSync(join(process.env.LEADLINE_CACHE, 'results'), { recursive: true, force: true });

export const laterCheck = (path) => wallTime(process.execPath, ['dist/cli.js', 'check', path]);

export function firstCheck(path) {
  emptyCache();
  return laterCheck(path);
}
