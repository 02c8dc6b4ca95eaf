// For programs that listen on every interface: a network that has only its own loopback.
import { execFile, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';

const USER = process.getuid?.() === 0 ? [] : ['--user', '--map-root-user'];
// With processes of its own too, nothing in it outlives the script.
const UNSHARE = [...USER, '--net', '--pid', '--fork', '--kill-child'];
const ENTER = [...UNSHARE, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** Undefined if one can be made, or if no test may be skipped. */
export function whyNoNamespace() {
  const { status, stderr, error } = spawnSync('unshare', [...ENTER, 'true'], { encoding: 'utf8' });
  if (status === 0 || process.env.LEADLINE_NO_SKIPS) return undefined;
  return `No network namespace can be made here: ${error?.message ?? stderr.trim()}`;
}

/** Calls the default export of a module in a new namespace. Its argument and its result pass as JSON, through `folder`. */
export async function callInNamespace(module, input, folder, signal?) {
  const [script, inputFile, outputFile] = ['main.mjs', 'input.json', 'output.json'].map((name) => join(folder, name));
  const contents = `
    import { readFileSync, writeFileSync } from 'node:fs';
    import main from ${JSON.stringify(module)};
    const [input, output] = process.argv.slice(2);
    writeFileSync(output, JSON.stringify(await main(JSON.parse(readFileSync(input, 'utf8')))));
    process.exit();`;
  await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile: script,
  });
  writeFileSync(inputFile, JSON.stringify(input));
  await promisify(execFile)('unshare', [...ENTER, process.execPath, script, inputFile, outputFile], {
    env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder },
    signal,
    killSignal: 'SIGKILL',
  });
  return JSON.parse(readFileSync(outputFile, 'utf8'));
}
