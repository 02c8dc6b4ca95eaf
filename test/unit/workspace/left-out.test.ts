import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Workspace } from '../../../server/src/analysis/workspace';
import { Inputs } from '../../../server/src/analysis/inputs';
import { fileUri, relativePath } from '../../../server/src/model/uris';
import { pod } from '../../support/manifests';
import { project, writeFiles } from '../../support/project';

async function leftOut(files, links = {}, given = '.') {
  const top = join(project({ 'other/pod.yaml': pod() }), 'repo');
  writeFiles(top, { '.git/HEAD': '', ...files });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(top, name));
  const inputs = new Inputs([join(top, given)]);
  await inputs.load(new Workspace({ onRuleError: expect.unreachable }), { show() {} });
  const named = (uris) => uris.map((uri) => relativePath(uri, fileUri(top)));
  return Object.fromEntries(inputs.leftOut.map(({ reason, uris }) => [reason, named(uris)]));
}

test('ignored manifests are listed, each folder as one', async () => {
  const manifests = ['a.gen.yaml', 'out/a.yaml', 'out/deep/b.yaml', 'old/a.yaml', 'draft.yaml', 'kept.yaml'];
  const files = {
    ...Object.fromEntries(manifests.map((name) => [name, pod()])),
    '.gitignore': '*.gen.yaml\nout/',
    '.leadline.yaml': 'ignore: [old/, draft.yaml]',
  };
  expect(await leftOut(files)).toEqual({ 'git-ignored': ['a.gen.yaml', 'out'], ignored: ['draft.yaml', 'old'] });
});

test('what holds no manifest is not', async () => {
  const files = { '.gitignore': '.venv\nlocal.json', '.venv/lib/a.yaml': 'a: b', 'local.json': '{}' };
  expect(await leftOut({ ...files, 'node_modules/a/pod.yaml': pod() })).toEqual({});
});

test.skipIf(process.platform === 'win32')('links are listed, unless what they lead to is checked anyway', async () => {
  const files = { 'shared/pod.yaml': pod(), 'app/own/pod.yaml': pod(), '.gitignore': 'result' };
  const links = {
    'app/shared': '../shared',
    'app/again': 'own',
    'app/away': '../../other',
    'app/away.yaml': '../../other/pod.yaml',
    'app/result': '../../other',
  };
  expect(await leftOut(files, links, 'app')).toEqual({
    'linked-folder': ['app/shared'],
    outside: ['app/away', 'app/away.yaml'],
  });
});

test.skipIf(process.platform === 'win32')('so is a path of crds that leaves the repository', async () => {
  expect(
    await leftOut({ '.leadline.yaml': 'crds: [vendor.d]', '.gitignore': 'vendor.d' }, { 'vendor.d': '../other' }),
  ).toEqual({
    outside: ['vendor.d'],
  });
});
