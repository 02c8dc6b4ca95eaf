import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { ok, startControlPlane } from '../../cluster/support/control-plane';
import { openBrowser } from './browser';
import { NODES } from './cluster-objects';
import { installPackagedExtension, startCodeServer } from './code-server';
import { createSandbox, projectRoot } from './sandbox';
import { Workbench } from './workbench';

/** Each is a context and a user of the same name. The last has no rights. */
const CONTEXTS = ['production', 'staging', 'restricted'];

export const resultPath = (name) => join(projectRoot, 'test-results', name);

async function populate(cluster) {
  const apiGroup = 'rbac.authorization.k8s.io';
  const binding = {
    apiVersion: `${apiGroup}/v1`,
    kind: 'ClusterRoleBinding',
    metadata: { name: 'editors' },
    roleRef: { apiGroup, kind: 'ClusterRole', name: 'cluster-admin' },
    subjects: CONTEXTS.slice(0, -1).map((name) => ({ apiGroup, kind: 'User', name })),
  };
  for (const object of [binding, ...NODES]) await ok(cluster.api.create(object));
}

function kubeconfigFor({ server, caFile, tokens }) {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': CONTEXTS[0],
    clusters: [{ name: 'local', cluster: { server, 'certificate-authority': caFile } }],
    users: CONTEXTS.map((name) => ({ name, user: { token: tokens[name] } })),
    contexts: CONTEXTS.map((name) => ({ name, context: { cluster: 'local', user: name } })),
  });
}

/**
 * For the tests of one file: leadline.vsix installed in code-server, open in Chromium, beside a real API server.
 * `onReady` gets `{ sandbox, cluster, workbench }`.
 */
export function useProduct({ trusted, settings }, onReady) {
  const cleanups = [];
  let page;

  beforeAll(async () => {
    const sandbox = createSandbox(settings);
    cleanups.push(sandbox.remove);
    const cluster = await startControlPlane({ audit: true, users: CONTEXTS });
    cleanups.push(cluster.stop);
    await populate(cluster);
    writeFileSync(sandbox.kubeconfig, kubeconfigFor(cluster));

    await installPackagedExtension(sandbox);
    const server = await startCodeServer(sandbox, { flags: trusted ? ['--disable-workspace-trust'] : [] });
    cleanups.push(server.stop);
    const browser = await openBrowser(server.url);
    cleanups.push(browser.close);
    ({ page } = browser);
    onReady({ sandbox, cluster, workbench: new Workbench(page) });
  });

  afterEach(async ({ task }) => {
    if (task.result.state === 'fail')
      await page.screenshot({ path: resultPath(`${task.name.replace(/\W+/g, '-')}.png`) });
  });

  afterAll(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
  });
}
