import { expect, test } from 'vitest';
import { startServer } from '../support/language-client';
import { claim, configMap, docs, pod, proxyConfig, volume } from '../support/manifests';
import { project } from '../support/project';

const VERSIONED = { capabilities: { workspace: { workspaceEdit: { documentChanges: true } } } };
const TOP = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

async function mismatch(options?) {
  const client = await startServer(
    project({
      'claim.yaml': claim('data', 'storageClassName: fast'),
      'volume.yaml': volume('disk', 'storageClassName: manual'),
    }),
    options,
  );
  await client.open('claim.yaml');
  const [{ range }] = await client.shows('claim.yaml', 'storage/class-mismatch');
  return { client, actions: await client.actions('claim.yaml', range) };
}

test('a client with no capabilities gets whole edits: the claim, the volume, then the two comments', async () => {
  const { client, actions } = await mismatch();
  expect(actions.map(({ isPreferred }) => isPreferred)).toEqual([true, false, undefined, undefined]);
  expect(client.after(actions[0].edit, 'claim.yaml')).toBe(claim('data', 'storageClassName: manual'));
  expect(client.after(actions[1].edit, 'volume.yaml')).toBe(volume('disk', 'storageClassName: fast'));
  expect(client.after(actions[2].edit, 'claim.yaml')).toBe(
    claim('data', '# leadline-ignore storage/class-mismatch', 'storageClassName: fast'),
  );
  await client.replace('claim.yaml', client.text('claim.yaml'), client.after(actions[3].edit, 'claim.yaml'));
  await client.shows('claim.yaml');
});

test('an edit names the version that it was made for, and is made from the latest text', async () => {
  const { client, actions } = await mismatch(VERSIONED);
  expect(actions[0].edit.documentChanges[0].textDocument.version).toBe(1);
  void client.replace('claim.yaml', 'apiVersion', '# one\n# two\napiVersion');
  expect(await client.actions('claim.yaml', actions[0].diagnostics[0].range)).toEqual([]);
  const [{ edit }] = await client.actions('claim.yaml', {
    start: { line: 6, character: 0 },
    end: { line: 6, character: 0 },
  });
  expect(edit.documentChanges[0].textDocument.version).toBe(2);
  expect(client.after(edit, 'claim.yaml')).toBe(`# one\n# two\n${claim('data', 'storageClassName: manual')}`);
});

test('fix-all applies only the safe fixes, and only when it is asked for', async () => {
  const text = (addresses, mode) =>
    docs(proxyConfig(`nodePortAddresses: ${addresses}`, `mode: ${mode}`), pod('dnsPolicy: None'));
  const client = await startServer();
  await client.open('untitled:a', text('10.0.0.0/8', 'IPVS'));
  expect(await client.actions('untitled:a', TOP)).toEqual([]);
  const [action] = await client.actions('untitled:a', TOP, ['source.fixAll']);
  expect([action.kind, client.after(action.edit, 'untitled:a')]).toEqual([
    'source.fixAll.leadline',
    text('[10.0.0.0/8]', 'ipvs'),
  ]);
});

test('hover and completion are served', async () => {
  const { client } = await mismatch();
  expect((await client.at('textDocument/hover', 'claim.yaml', 'fast')).contents.value).toContain(
    '| Class | fast | manual ✗ |',
  );
  expect(await client.at('textDocument/completion', 'claim.yaml', 'fast')).toMatchObject([
    { textEdit: { newText: 'manual' } },
  ]);
});

test('navigation and rename reach closed files, and a refusal gives its reason', async () => {
  const reading = (name) => pod(`volumes: [{name: a, configMap: {name: ${name}}}]`);
  const client = await startServer(project({ 'pod.yaml': reading('settings'), 'map.yaml': configMap('settings') }));
  await client.open('pod.yaml');
  const inMap = {
    uri: client.uriOf('map.yaml'),
    range: { start: { line: 2, character: 17 }, end: { line: 2, character: 25 } },
  };
  expect(await client.at('textDocument/definition', 'pod.yaml', 'settings')).toEqual([inMap]);
  expect(
    await client.at('textDocument/references', 'pod.yaml', 'settings', { context: { includeDeclaration: true } }),
  ).toHaveLength(2);
  expect(await client.request('workspace/symbol', { query: 'sett' })).toMatchObject([
    { name: 'settings', location: inMap },
  ]);
  const edit = await client.at('textDocument/rename', 'pod.yaml', 'settings', { newName: 'options' });
  expect([client.after(edit, 'pod.yaml'), client.after(edit, 'map.yaml')]).toEqual([
    reading('options'),
    configMap('options'),
  ]);
  await expect(client.at('textDocument/prepareRename', 'pod.yaml', 'main')).rejects.toThrow('renames only');
});
