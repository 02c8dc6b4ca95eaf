import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { vi } from 'vitest';
import { openBrowser } from './browser';
import { startCodeServer } from './code-server';
import { createSandbox, projectRoot } from './sandbox';

const SUITE_TIMEOUT_MS = 8 * 60_000;

const hosts = {
  async desktop(sandbox, suite, env) {
    await runTests({
      version: process.env.LEADLINE_VSCODE_VERSION,
      extensionDevelopmentPath: projectRoot,
      extensionTestsPath: suite,
      extensionTestsEnv: { ...env, KUBECONFIG: sandbox.kubeconfig },
      launchArgs: [sandbox.workspace, `--user-data-dir=${sandbox.userData}`, `--extensions-dir=${sandbox.extensions}`],
    });
  },

  async 'code-server'(sandbox, suite, env) {
    const server = await startCodeServer(sandbox, { flags: ['--disable-workspace-trust'], env });
    let browser;
    try {
      const payload = [
        ['extensionDevelopmentPath', `vscode-remote://${server.host}${projectRoot}`],
        ['extensionTestsPath', `vscode-remote://${server.host}${suite}`],
      ];
      browser = await openBrowser(`${server.url}&payload=${encodeURIComponent(JSON.stringify(payload))}`);
      await vi.waitUntil(() => existsSync(env.LEADLINE_RESULTS), { timeout: SUITE_TIMEOUT_MS });
    } finally {
      await browser?.close();
      await server.stop();
    }
  },
};

/** Runs test/editor/host inside an extension host, and returns `{ name, failure? }` for each of its tests. */
export async function runHostSuite(hostName) {
  if (!(hostName in hosts)) throw new Error(`LEADLINE_EDITOR must be one of: ${Object.keys(hosts).join(', ')}`);
  // The first test turns this on again. Until then, only a document starts the server.
  const sandbox = createSandbox({ 'leadline.backgroundChecks': false });
  // Inside the extension's folder, so that the suite shares the extension's API object.
  const suite = join(projectRoot, '.vscode-test/suite.js');
  const results = join(sandbox.root, 'results.json');
  try {
    const entryPoints = [join(projectRoot, 'test/editor/host/index.ts')];
    await build({ entryPoints, outfile: suite, bundle: true, platform: 'node', external: ['vscode'] });
    await hosts[hostName](sandbox, suite, { LEADLINE_RESULTS: results });
    return JSON.parse(readFileSync(results, 'utf8'));
  } finally {
    sandbox.remove();
  }
}
