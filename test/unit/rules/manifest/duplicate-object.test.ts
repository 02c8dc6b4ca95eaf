import { expect, test } from 'vitest';
import { application, configMap, triedFindings, URL } from '../../../support/gitops';

const found = async (second) =>
  (
    await triedFindings({
      'root.yaml': application('apps', { path: 'apps' }),
      'apps/a.yaml': configMap('a', { level: 'info' }),
      'apps/b.yaml': second,
    })
  ).filter(({ rule }) => rule === 'manifest/duplicate-object');

test('two objects of one identity', async () => {
  expect(await found(configMap('a', { level: 'debug' }))).toMatchObject([
    { file: 'apps/b.yaml', severity: 'warning', text: 'a', related: ['apps/a.yaml a'] },
  ]);
  expect(await found(configMap('a', { level: 'info' }))).toMatchObject([{ severity: 'info' }]);
});

test('a later source may replace an object on purpose', async () => {
  const sources = ['base', 'extra'].map((path) => ({ repoURL: URL, path }));
  const findings = await triedFindings({
    'root.yaml': application('apps', undefined, { sources }),
    'base/a.yaml': configMap('a', { level: 'info' }),
    'extra/a.yaml': configMap('a', { level: 'debug' }),
  });
  expect(findings.filter(({ rule }) => rule === 'manifest/duplicate-object')).toMatchObject([{ severity: 'info' }]);
});

test('another name, another namespace, or a hook', async () => {
  const hook = configMap('a').replace('metadata:', 'metadata:\n  annotations: {helm.sh/hook: pre-install}');
  for (const second of [configMap('b'), configMap('a', {}, 'blog'), hook]) expect(await found(second)).toEqual([]);
});
