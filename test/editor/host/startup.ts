import assert from 'node:assert/strict';
import { commands, ConfigurationTarget, extensions, workspace } from 'vscode';
import { eventually, findingAppears, openUntitled, replace, test } from './harness';
import { serverProcesses } from './server-process';

test('with no background checks, the server starts only once a document is about Kubernetes, even an unsaved plain-text one', async () => {
  const unrelated = await openUntitled('json', '{ "name": "shop" }');
  await extensions.getExtension('leadline.leadline').activate();
  // VS Code's own JSON server has started and answered by the time that this passes.
  await eventually(async () => {
    assert.ok((await commands.executeCommand('vscode.executeDocumentSymbolProvider', unrelated.uri))?.length);
  });
  assert.equal(serverProcesses().length, 0);

  const notes = await openUntitled('plaintext', 'notes');
  const config =
    'apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\nnodePortAddresses: 10.0.0.0/8\n';
  await replace(notes, 'notes', config);
  await findingAppears(notes.uri, 'proxy/node-port-addresses');
  assert.equal(serverProcesses().length, 1);
  await workspace.getConfiguration('leadline').update('backgroundChecks', undefined, ConfigurationTarget.Global);
});

test('every command in the manifest exists', async () => {
  const declared = extensions.getExtension('leadline.leadline').packageJSON.contributes.commands;
  const registered = await commands.getCommands();
  assert.deepEqual(
    declared.filter(({ command }) => !registered.includes(command)),
    [],
  );
});
