import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Inputs } from '../../../server/src/analysis/inputs';
import { Workspace } from '../../../server/src/analysis/workspace';
import { stableIdOf } from '../../../server/src/analysis/stable-ids';
import { applicationSet, configMap, helmRelease, kustomization, REPOSITORY, URL } from '../../support/gitops';
import { project } from '../../support/project';

async function idsOf(files, part = '') {
  const workspace = new Workspace({ onRuleError: expect.unreachable });
  await new Inputs([join(project({ ...REPOSITORY, ...files }), part)]).load(workspace, { show() {} });
  workspace.survey();
  return workspace.builds.all.map((build) => stableIdOf(workspace.view, build)).sort();
}

const CHART = 'apiVersion: v2\nname: web\nversion: 1.0.0\n';
const APPS = { 'apps/release.yaml': helmRelease('web', './web'), 'web/Chart.yaml': CHART };

test('an overlay and a release are named from the top of the repository, whichever part is checked', async () => {
  const files = {
    'kustomization.yaml': 'resources: []',
    'web/Chart.yaml': CHART,
    '.leadline.yaml': `helm: [{chart: web}, {chart: web, values: [a, b]}, {chart: web, values: ['a,b']}]`,
  };
  const releases = ['web/Chart.yaml', 'web/Chart.yaml?values=a%2Cb', 'web/Chart.yaml?values=a,b'];
  expect(await idsOf(files)).toEqual(['kustomization.yaml', ...releases]);
  expect(await idsOf(files, 'web')).toEqual(['kustomization.yaml', ...releases]);
});

test('what Flux deploys keeps its id when another cluster comes, or its declaration moves', async () => {
  const prod = { 'clusters/prod/apps.yaml': kustomization('apps', './apps') };
  const ids = ['clusters/prod#HelmRelease/shop/web', 'clusters/prod#Kustomization/flux-system/apps'];
  expect(await idsOf({ ...APPS, ...prod })).toEqual(ids);
  expect(await idsOf({ ...APPS, 'clusters/prod/moved.yaml': kustomization('apps', './apps') })).toEqual(ids);
  expect(await idsOf({ ...APPS, ...prod, 'clusters/dev/apps.yaml': kustomization('apps', './apps') })).toEqual([
    ...ids.map((id) => id.replace('prod', 'dev')),
    ...ids,
  ]);
});

test('a root keeps its ids when a twin comes before it', async () => {
  const alone = await idsOf({ ...APPS, 'roots/b.yaml': kustomization('apps', './apps') });
  const twins = Object.fromEntries(['a', 'b'].map((name) => [`roots/${name}.yaml`, kustomization('apps', './apps')]));
  expect(alone).toHaveLength(2);
  expect(await idsOf({ ...APPS, ...twins })).toEqual([...alone.map((id) => id.replace('b.yaml', 'a.yaml')), ...alone]);
});

test('each Application of a set has its own, also one that is made twice', async () => {
  const set = (...names) => ({
    'plain/map.yaml': configMap('map'),
    'set.yaml': applicationSet('all', {
      generators: [{ list: { elements: names.map((name) => ({ name })) } }],
      template: {
        metadata: { name: '{{name}}' },
        spec: { source: { repoURL: URL, path: 'plain' }, destination: { name: 'edge', namespace: 'shop' } },
      },
    }),
  });
  const id = (name) => `set.yaml#ApplicationSet/argocd/all#${name}/edge`;
  expect(await idsOf(set('b'))).toEqual([id('b')]);
  expect(await idsOf(set('a', 'b', 'b'))).toEqual([id('a'), id('b'), `${id('b')}#2`]);
});
