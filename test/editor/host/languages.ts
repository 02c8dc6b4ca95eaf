import assert from 'node:assert/strict';
import { workspace } from 'vscode';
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
