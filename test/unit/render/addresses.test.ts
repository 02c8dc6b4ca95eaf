import { expect, test } from 'vitest';
import { addressOf, isGitUrl } from '../../../server/src/render/remote/address';

test.each([
  ['https://git.example/team/app/config/default?ref=v1', 'https://git.example/team/app', 'config/default', 'v1'],
  ['https://git.example/a/b/c//deploy/?version=v1&timeout=9', 'https://git.example/a/b/c', 'deploy', 'v1'],
  ['git::https://git.example/a/b/c.git/deploy', 'https://git.example/a/b/c.git', 'deploy', 'HEAD'],
  ['https://git.example/team/app/releases/one?ref=v1', 'https://git.example/team/app', 'releases/one', 'v1'],
  ['github.com/team/app', 'https://github.com/team/app', '', 'HEAD'],
  ['git@git.example:team/app.git/base?ref=a/b', 'git@git.example:team/app.git', 'base', 'a/b'],
  ['ssh://git@git.example:2222/team/app//base', 'ssh://git@git.example:2222/team/app', 'base', 'HEAD'],
  ['https://git.example/org/project/_git/app/base', 'https://git.example/org/project/_git/app', 'base', 'HEAD'],
])('%s is a repository', (name, url, path, ref) => {
  expect(addressOf(name, true)).toEqual({ remote: { type: 'git', url, ref }, path });
});

test.each([
  ['https://files.example/team/app/v1/install.yaml', true],
  ['https://git.example/team/app/releases/download/v1/install', true],
  ['https://git.example/api/files/a.yaml/raw?ref=v1', true],
  ['https://files.example/team/app/settings', false],
])('%s is a file', (url, mayBeFolder) => {
  expect(addressOf(url, mayBeFolder)?.remote).toEqual({ type: 'file', url });
});

test.each([
  'file:///srv/team/app//base',
  'https://git.example/team/app//../../a',
  'https://git.example/team/app?ref=${TAG}',
])('%s is not fetched', (name) => expect(addressOf(name, true)).toBeUndefined());

test.each([
  '/srv/app',
  '../app',
  'C:/app',
  'file:///srv/app',
  'ext::true',
  'helper://git.example/app',
  '--upload-pack=true',
  'ssh://-oOption/app',
  'ssh://-oOption@git.example/app',
  'git@git.example:-option',
  'https://git.example/../app',
  'https://git.example/app\nb',
])('git is not given %j', (url) => expect(isGitUrl(url)).toBe(false));
