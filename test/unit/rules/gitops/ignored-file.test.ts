import { expect, test } from 'vitest';
import { configMap, gitopsFindings, kustomization, saying, source, URL } from '../../../support/gitops';

const repository = (spec, more) => ({
  'clusters/prod/apps.yaml': kustomization('apps', './apps'),
  'clusters/prod/source.yaml': source('GitRepository', 'flux-system', { url: URL, ...spec }, 'flux-system'),
  'apps/kustomization.yaml':
    'resources: [web/a.yaml]\nconfigMapGenerator: [{name: b, namespace: shop, files: [b.png]}]\n',
  'apps/web/a.yaml': configMap('a'),
  'apps/b.png': 'a picture',
  ...more,
});

test.each([
  [{}, { '.sourceignore': 'web/\n' }, 'The pattern web/ in .sourceignore'],
  [{ ignore: '/*\n!/clusters\n' }, {}, 'The pattern /* under "ignore"'],
  [{ sparseCheckout: ['clusters'] }, {}, 'sparseCheckout'],
  [{}, {}, 'It leaves out *.png by default'],
])('a listed file that Flux does not get: %j %j', async (spec, more, words) => {
  expect(await gitopsFindings(repository(spec, more))).toMatchObject([
    { rule: 'gitops/ignored-file', text: './apps', message: saying(words) },
  ]);
});

test.each([
  [
    'a pattern brings it back from an ignored folder',
    { '.sourceignore': '/*\n!/apps/web/\n!*.png\n!kustomization.yaml\n' },
  ],
  ['a pattern anywhere replaces the defaults', { 'docs/.sourceignore': '*.md\n' }],
])('nothing is lacking if %s', async (_, more) => expect(await gitopsFindings(repository({}, more))).toEqual([]));
