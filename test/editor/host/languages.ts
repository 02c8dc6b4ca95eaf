import assert from 'node:assert/strict';
import { commands, workspace } from 'vscode';
import { fileUri, findingAppears, open, test } from './harness';

async function create(path, text) {
  await workspace.fs.writeFile(fileUri(path), Buffer.from(text));
  return open(path);
}

test('resolv.conf is recognised under its usual names', async () => {
  for (const name of ['resolv.conf', 'resolv.conf.bak', 'stub-resolv.conf']) {
    assert.equal((await create(`names/${name}`, 'nameserver 10.0.0.2\n')).languageId, 'resolvconf');
  }
});

test('a configuration is checked in a .conf file and in JSON', async () => {
  const config = {
    apiVersion: 'kubeproxy.config.k8s.io/v1alpha1',
    kind: 'KubeProxyConfiguration',
    nodePortAddresses: ['10.0.0.1'],
  };
  for (const name of ['config.conf', 'config.json']) {
    await findingAppears((await create(`names/${name}`, JSON.stringify(config))).uri, 'proxy/node-port-addresses');
  }
});

test("config.conf is highlighted as YAML within this editor's YAML grammar, as the first key or a later one", async () => {
  const block = (key, word) => `  ${key}: |-\n    ${word}: "open\n\n    ${word}Too: 1\n`;
  const first = `data:\n${block('config.conf', 'first')}${block('notes', 'text')}`;
  const later = `data:\n  a: b\n${block('config.conf', 'later')}kind: ConfigMap\n`;
  const { uri } = await create('names/highlight.yaml', `${first}---\n${later}`);
  const tokens = await commands.executeCommand('_workbench.captureSyntaxTokens', uri);
  const keys = tokens.filter(({ t: scopes }) => scopes.includes('entity.name.tag')).map(({ c: text }) => text);
  assert.equal(keys.join(' '), 'data config.conf first firstToo notes data a config.conf later laterToo kind');
});
