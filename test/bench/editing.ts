import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ok, startControlPlane } from '../cluster/support/control-plane';
import { inTurns, median, row } from './measure';
import { openSession, OUR_SERVER } from './session';
import { writeWorkspace } from './workloads';

const PEER = 'yaml-language-server';
/** As it was before the benchmark changed it. */
const INSTALL_ENV = { ...process.env };

/** The Deployment's schema, with only the definitions that it uses. */
async function deploymentSchema() {
  const cluster = await startControlPlane();
  try {
    const all = (await ok(cluster.api.send('GET', '/openapi/v2'))).definitions;
    const used = new Set(['io.k8s.api.apps.v1.Deployment']);
    for (const name of used)
      for (const [, other] of JSON.stringify(all[name]).matchAll(/#\/definitions\/([^"]+)/g)) used.add(other);
    return {
      ...all['io.k8s.api.apps.v1.Deployment'],
      definitions: Object.fromEntries([...used].map((name) => [name, all[name]])),
    };
  } finally {
    await cluster.stop();
  }
}

/** Both servers run on the same Node. */
export async function benchEditing(scratch, node) {
  execFileSync('npm', ['install', '--prefix', join(scratch, 'peer'), '--ignore-scripts', '--silent', `${PEER}@2.0`], {
    env: INSTALL_ENV,
  });
  const schema = join(scratch, 'deployment.json');
  writeFileSync(schema, JSON.stringify(await deploymentSchema()));
  const settings = {
    yaml: {
      validate: true,
      schemas: { [pathToFileURL(schema)]: '*.yaml' },
      schemaStore: { enable: false },
      kubernetesCRDStore: { enable: false },
    },
  };
  const folder = join(scratch, 'lone');
  writeWorkspace(folder, 0);

  for (const lines of [1000, 10_000]) {
    const measure = (nodeArguments) => async () => {
      const session = await openSession(node, nodeArguments, folder, lines, settings);
      const [edits] = await inTurns(21, session.edit);
      const result = { edit: median(edits), start: session.startTime, memory: session.memory() };
      await session.stop();
      return result;
    };
    const results = await inTurns(
      5,
      measure(OUR_SERVER),
      measure([join(scratch, 'peer/node_modules', PEER, 'bin', PEER)]),
    );
    const both = (field) => results.map((runs) => median(runs.map((run) => run[field])));
    const size = `${lines.toLocaleString('en')} lines, beside ${PEER}`;
    row(`Edit to diagnostics, ${size}`, ...both('edit'), 'ms', 0.1);
    row(`Start to first diagnostic, ${size}`, ...both('start'), 'ms', 0.33);
    row(`Memory after the edits, ${size}`, ...both('memory'), 'MB', 0.5);
  }
}
