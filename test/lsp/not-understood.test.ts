import { expect, test } from 'vitest';
import { startServer } from '../support/language-client';
import { project } from '../support/project';

async function statusOf(text, files = {}) {
  const client = await startServer(project(files));
  await client.indexed();
  await client.open('notes', text, 'kubectl-output');
  return client.request('leadline/coverage', { uri: client.uriOf('notes') });
}

test('the language status says that nothing of a pasted post was understood', async () => {
  expect(await statusOf('It is broken.\n')).toEqual({
    checked: 'nothing was understood, so nothing was checked',
    gaps: [expect.stringContaining('Leadline reads manifests')],
  });
  expect(await statusOf('a   Ready   <none>   5d   v1.30.1\n')).toMatchObject({ checked: '1 object', gaps: [] });
});

test('it does not if the rule is off', async () => {
  expect(
    await statusOf('It is broken.\n', { '.leadline.yaml': 'rules: { manifest/not-understood: off }\n' }),
  ).toBeNull();
});
