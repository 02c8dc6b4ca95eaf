import assert from 'node:assert/strict';
import { commands, env, window, workspace } from 'vscode';
import { NODES, PUBLIC_ADDRESS } from '../support/cluster-objects';
import { eventually, fileUri, findingAppears, test } from './harness';
import { serverProcesses } from './server-process';

async function openDump(name, items) {
  await workspace.fs.writeFile(
    fileUri(`../${name}`),
    Buffer.from(JSON.stringify({ apiVersion: 'v1', kind: 'List', items })),
  );
  await commands.executeCommand('leadline.openDump', fileUri(`../${name}`));
}

const copiesAddress = (node, address) =>
  eventually(async () => {
    await env.clipboard.writeText('');
    await commands.executeCommand('leadline.copyAddress', node);
    assert.equal(await env.clipboard.readText(), address);
  });

const openNode = (name) =>
  eventually(async () => {
    await commands.executeCommand('leadline.openNode', name);
    const { document } = window.activeTextEditor;
    assert.match(document.getText(), new RegExp(`name: ${name}`));
    return document;
  });

test("a dump's node opens as read-only YAML, with its finding underlined", async () => {
  await openDump('production.json', NODES);
  const document = await openNode('worker-3');
  assert.equal(document.languageId, 'yaml');
  const { range } = await findingAppears(document.uri, 'node/public-internal-ip');
  assert.equal(document.getText(range), PUBLIC_ADDRESS);
});

test("a node's tab never fills with another source's node of the same name", async () => {
  await openDump('production.json', NODES);
  const document = await openNode('worker-1');
  await openDump('staging.json', NODES);
  await eventually(() =>
    assert.equal(document.getText(), '# Open production.json in the Leadline view to see this.\n'),
  );
  await openDump('production.json', NODES);
  await eventually(() => assert.match(document.getText(), /name: worker-1/));
});

test('the view and the checks come back after the server is killed', async () => {
  await openDump('production.json', NODES);
  await copiesAddress('control-1', '10.0.1.10');
  const killed = serverProcesses().at(-1);
  killed.kill('SIGKILL');
  await eventually(() => assert.notEqual(serverProcesses().at(-1), killed));
  await findingAppears((await openNode('worker-3')).uri, 'node/public-internal-ip');
});
