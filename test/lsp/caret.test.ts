import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { TextDocumentSaveReason } from 'vscode-languageserver-protocol';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { HALF_TYPED_PAUSE_MS } from '../../server/src/lsp/pauses';
import { DEPLOYMENT, pod } from '../support/api-objects';
import { eventually, startServer } from '../support/language-client';
import { project } from '../support/project';

const INVALID = 'api/invalid-value';

/** An editor that reports its caret, which starts at `‸`. */
async function edit(marked) {
  const document = TextDocument.create('', 'yaml', 1, marked.replace('‸', ''));
  const client = await startServer(project({ 'a.yaml': document.getText() }));
  const uri = client.uriOf('a.yaml');
  let caret;
  const moveTo = (offset) =>
    client.notify('leadline/caretMoved', { uri, position: document.positionAt((caret = offset)) });
  const codes = () => client.publications('a.yaml').flatMap(({ diagnostics }) => diagnostics.map(({ code }) => code));

  /** Inserts text in one edit, and waits for its diagnostics. */
  async function insert(text, caretAt = text.length) {
    const position = document.positionAt(caret);
    const [contentChanges, version] = [[{ range: { start: position, end: position }, text }], document.version + 1];
    TextDocument.update(document, contentChanges, version);
    await client.notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
    await moveTo(caret + caretAt);
    await eventually(() => expect(client.publications('a.yaml').at(-1).version).toBe(version));
  }

  await client.open('a.yaml');
  await client.indexed();
  await moveTo(marked.indexOf('‸'));
  return {
    client,
    insert,
    moveTo,
    moveAfter: (text) => moveTo(document.getText().lastIndexOf(text) + text.length),
    save: (reason) => client.notify('textDocument/willSave', { textDocument: { uri }, reason }),
    async type(text) {
      for (const key of text.match(/\n *|./g)) await insert(key);
    },
    /** Every code that has been shown, once the pause that other clients get is over. */
    async everShown() {
      await sleep(HALF_TYPED_PAUSE_MS * 1.5);
      await client.indexed();
      return [...new Set(codes())];
    },
  };
}

test('healthy objects that are typed key by key are never underlined', async () => {
  const editor = await edit('‸');
  const resources = '          resources:\n            limits:\n              memory: 128Mi\n';
  await editor.type(`${DEPLOYMENT}${resources}---\napiVersion: kubeproxy.config.k8s.io/v1alpha1\n`);
  await editor.type('kind: KubeProxyConfiguration\nnodePortAddresses: [10.0.0.0/8]\n');
  expect(await editor.everShown()).toEqual([]);
});

test.each([
  ['Enter is pressed', (editor) => editor.type('\n      ')],
  ['the caret goes to another line', (editor) => editor.moveTo(0)],
  ['the caret goes to another word', (editor) => editor.moveAfter('imagePull')],
  ['the file is saved', (editor) => editor.save(TextDocumentSaveReason.Manual)],
  ['the editor loses the focus', ({ client }) => client.notify('leadline/caretMoved', {})],
])('a wrong word is underlined only once %s', async (_, leave) => {
  const editor = await edit(pod('      ‸\n'));
  await editor.type('imagePullPolicy: Sometimes');
  await editor.moveAfter('Some');
  await editor.moveAfter('Sometimes');
  await editor.save(TextDocumentSaveReason.AfterDelay);
  expect(await editor.everShown()).toEqual([]);
  await leave(editor);
  await editor.client.shows('a.yaml', INVALID);
});

test('a squiggle on the line above stays while the next line is typed', async () => {
  const editor = await edit(pod('      imagePullPolicy: Sometimes‸\n'));
  await editor.client.shows('a.yaml', INVALID);
  const before = editor.client.publications('a.yaml').length;
  await editor.type('\n      workingDir: "/a"');
  for (const { diagnostics } of editor.client.publications('a.yaml').slice(before))
    expect(diagnostics.map(({ code }) => code)).toEqual([INVALID]);
});

test('the blanks of a completion wait while they are filled in, and show once they are left', async () => {
  const editor = await edit('‸');
  const skeleton = DEPLOYMENT.replace(/web|nginx/g, '');
  await editor.insert(skeleton, skeleton.indexOf('name: ') + 'name: '.length);
  await editor.type('web');
  await editor.moveAfter('- name: ');
  await editor.type('web');
  expect(await editor.everShown()).toEqual([]);
  await editor.moveTo(0);
  await eventually(() => expect(editor.client.publications('a.yaml').at(-1).diagnostics[0].message).toContain('image'));
});

test('pasted lines are judged at once', async () => {
  const editor = await edit('‸');
  await editor.insert(pod('      imagePullPolicy: Sometimes'));
  await editor.client.shows('a.yaml', INVALID);
});
