import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { dedent } from './fixture';

export const CHECKOUT = resolve(fileURLToPath(import.meta.url), '../../..');

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === 'string' ? dedent(content) : content);
  }
}

/** A folder of files that lasts for one test. */
export function project(files = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'leadline-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  writeFiles(folder, files);
  return folder;
}

/** The developer's own kubeconfig and charts are never in reach. */
export const isolatedEnv = (env = {}) => ({
  ...process.env,
  KUBECONFIG: join(tmpdir(), 'leadline-no-kubeconfig'),
  KUBERNETES_SERVICE_HOST: '',
  LEADLINE_CACHE: join(tmpdir(), 'leadline-no-charts'),
  HELM_CACHE_HOME: join(tmpdir(), 'leadline-no-charts'),
  LEADLINE_CATALOG: 'none',
  NO_COLOR: '1',
  ...env,
});

export function run(command, args, { cwd, input = '', env } = {}) {
  return new Promise((resolve) => {
    const child = execFile(
      command,
      args,
      { cwd, env: isolatedEnv(env), maxBuffer: 2 ** 28 },
      (_error, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Runs the built command line, under the heap that it promises to fit in. */
export const leadline = (args, options) =>
  run(process.execPath, ['--max-old-space-size=512', join(CHECKOUT, 'dist/cli.js'), ...args], options);

export async function checkJson(cwd, args = [], options = {}) {
  const { stdout, stderr, status } = await leadline(['check', '--format', 'json', '--allow-incomplete', ...args], {
    cwd,
    ...options,
  });
  if (status === 2) throw new Error(stderr);
  return JSON.parse(stdout).findings;
}

export const brief = (findings) => findings.map(({ file, line, rule }) => `${file}:${line} ${rule}`);
