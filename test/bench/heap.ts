// The largest inputs, under the heap that the manual promises.
import { spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { LIMITS } from '../../server/src/syntax/limits';
import { emptyCache } from './command';
import { outcomeRow } from './measure';
import { settings, writeAll } from './workloads';

const HEAP_MB = 512;

/** @param mayRefuse Whether a `manifest/limit` finding is an answer too. */
function checkUnderHeap(work, path, mayRefuse) {
  emptyCache();
  const start = performance.now();
  const { status, signal, stdout } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${HEAP_MB}`, 'dist/cli.js', 'check', '--format', 'json', '--allow-incomplete', path],
    { encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'ignore'] },
  );
  const time = `after ${Math.round((performance.now() - start) / 1000)} s`;
  const beside = `A heap of ${HEAP_MB} MB`;
  const goal = mayRefuse ? 'A result or a refusal' : 'A result';
  if ((status !== 0 && status !== 1) || stdout === '')
    return outcomeRow(work, `Ended with ${signal ?? `exit code ${status}`} ${time}`, beside, goal, false);
  const isRefused = mayRefuse && JSON.parse(stdout).findings.some(({ rule }) => rule === 'manifest/limit');
  outcomeRow(work, `${isRefused ? 'A refusal' : 'A result'} ${time}`, beside, goal, true);
}

export function benchHeap(scratch, largest) {
  if (largest) checkUnderHeap(`\`check\` on ${basename(largest)}`, largest, false);
  // The first has more documents than the heap has room for, and the second has not.
  for (const count of [124_000, 30_000]) {
    const width = Math.floor(LIMITS.fileBytes / count) - `${settings(`app-${count}`, '')}---\n`.length;
    const documents = Array.from({ length: count }, (_, index) => settings(`app-${index}`, 'x'.repeat(width)));
    writeAll(scratch, { 'limit/all.yaml': documents.join('---\n') });
    const work = `A file at the size limit, with ${count.toLocaleString('en')} objects`;
    checkUnderHeap(work, join(scratch, 'limit/all.yaml'), true);
  }
}
