// Compiling a bundle is most of a short run, so V8's compiled code is saved in the user's cache.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { cacheFolder } from './cache-folder';

/** Each release, and each Node that runs it, has a file of its own. */
const MOST_SAVED = 12;

/** Where there is no cache, or it is read-only, every start compiles. */
function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** V8 itself tells the code of another source only by its length. */
function cacheFileOf(source: Buffer): string {
  const { execPath, version, execArgv, env } = process;
  const runner = JSON.stringify([
    execPath,
    version,
    execArgv.filter((flag) => flag.startsWith('--')),
    env.NODE_OPTIONS,
  ]);
  return join(cacheFolder(), 'code', createHash('sha256').update(runner).update(source).digest('hex'));
}

function save(script: Script, file: string): void {
  const [folder, unfinished] = [dirname(file), `${file}.${process.pid}`];
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(unfinished, script.createCachedData());
  renameSync(unfinished, file);
  const saved = readdirSync(folder).map((name) => join(folder, name));
  for (const old of saved.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs).slice(MOST_SAVED)) rmSync(old);
}

/** Runs a bundle of this folder. Returns what saves the code that has been compiled by then, unless some was there. */
export function launch(name: string): () => void {
  const bundle = join(__dirname, name);
  const source = readFileSync(bundle);
  const file = ifPossible(() => cacheFileOf(source));
  const script = new Script(`(function (require, module, exports, __dirname) {${source.toString()}\n})`, {
    filename: bundle,
    cachedData: file ? ifPossible(() => readFileSync(file)) : undefined,
  });
  script.runInThisContext()(require, { exports: {} }, {}, __dirname);
  return () => {
    if (file && script.cachedDataRejected !== false) ifPossible(() => save(script, file));
  };
}
