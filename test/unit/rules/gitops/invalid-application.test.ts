import { expect, test } from 'vitest';
import { application, configMap, expectCured, gitopsFindings, saying, URL } from '../../../support/gitops';

const FOLDERS = {
  'apps/chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'apps/overlay/kustomization.yaml': 'resources: [a.yaml]\ncommonAnnotations: {note: own}\n',
  'apps/overlay/a.yaml': configMap('a'),
  'apps/plain/a.yaml': configMap('a'),
};
const deploying = (folder, source, spec?, more = {}) => ({
  ...FOLDERS,
  ...more,
  'root.yaml': application('web', { path: `apps/${folder}`, ...source }, spec),
});

test.each([
  ['multiple application sources', 'directory', 'chart', { helm: { releaseName: 'a' }, directory: { recurse: true } }],
  ['no Chart.yaml', 'helm', 'overlay', { helm: { releaseName: 'a' } }],
  ['no kustomization.yaml', 'kustomize', 'plain', { kustomize: { namePrefix: 'a' } }],
  ['release name "My_App"', 'My_App', 'chart', { helm: { releaseName: 'My_App' } }],
  ['not a YAML map', 'a=b', 'chart', { helm: { values: 'a=b' } }],
  ['invalid format of image', 'nginx', 'overlay', { kustomize: { images: ['nginx'] } }],
  ['only a folder', 'apps/plain/a.yaml', 'plain/a.yaml', {}],
  ['both name and server', 'edge', 'plain', {}, { destination: { server: URL, name: 'edge', namespace: 'shop' } }],
])('%s', async (words, text, ...args) =>
  expect(await gitopsFindings(deploying(...args))).toMatchObject([
    { rule: 'gitops/invalid-application', message: saying(words), text },
  ]),
);

test('an annotation that the kustomization has must be forced', () =>
  expectCured(deploying('overlay', { kustomize: { commonAnnotations: { note: 'new' } } }), {
    text: 'new',
    fixes: ['Add forceCommonAnnotations: true'],
  }));

test('a clash that an override file brings is shown in that file', async () => {
  const override = { 'apps/chart/.argocd-source-web.yaml': 'directory: {recurse: true}\n' };
  expect(await gitopsFindings(deploying('chart', { helm: { releaseName: 'a' } }, {}, override))).toMatchObject([
    { file: 'apps/chart/.argocd-source-web.yaml', text: 'directory' },
  ]);
});

test.each([
  ['an empty directory', 'chart', { helm: { releaseName: 'a' }, directory: { recurse: false } }],
  ['a variable', 'chart', { helm: { releaseName: '${NAME}' } }],
  ['another revision', 'plain', { targetRevision: 'v1', helm: { releaseName: 'a' } }],
])('%s is no fault', async (_, ...args) => expect(await gitopsFindings(deploying(...args))).toEqual([]));
