import { expect, test } from 'vitest';
import { configMap, gitopsFindings, helmRelease, kustomization, saying } from '../../../support/gitops';

const cluster = (name, awaited, more = {}) => ({
  'apps/a.yaml': configMap('a'),
  [`clusters/${name}/apps.yaml`]: kustomization('apps', './apps', { dependsOn: [{ name: awaited }] }),
  [`clusters/${name}/${name}-base.yaml`]: kustomization(`${name}-base`, './apps', more),
});

test("another cluster's Kustomization does not count", async () => {
  const found = await gitopsFindings({ ...cluster('prod', 'staging-base'), ...cluster('staging', 'staging-base') });
  expect(found).toMatchObject([
    { rule: 'gitops/missing-dependency', message: expect.stringContaining('apps of prod') },
  ]);
});

test('beside another repository, only a near miss is a warning', async () => {
  const other = { path: './', sourceRef: { kind: 'GitRepository', name: 'other' } };
  expect(await gitopsFindings(cluster('prod', 'secrets', other))).toMatchObject([{ severity: 'info' }]);
  expect(await gitopsFindings(cluster('prod', 'prod-bsae', other))).toMatchObject([
    { fixes: ['Change to "prod-base"'] },
  ]);
});

test('a source that goes to another namespace, or that has only CRDs, declares nothing that is awaited', async () => {
  const other = { path: './', sourceRef: { kind: 'GitRepository', name: 'other' } };
  for (const more of [{ targetNamespace: 'database' }, { path: './config/crd' }])
    expect(await gitopsFindings(cluster('prod', 'secrets', { ...other, ...more }))).toMatchObject([
      { severity: 'warning' },
    ]);
});

test("a cluster's only HelmRelease waits for one that is not there, or for a Kustomization", async () => {
  const awaiting = (name) =>
    gitopsFindings({
      'clusters/prod/web.yaml': helmRelease('web', './chart', { dependsOn: [{ name }] }),
      'clusters/prod/db.yaml': kustomization('db', './db'),
      'db/a.yaml': configMap('a'),
      'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    });
  expect(await awaiting('cache')).toMatchObject([
    { rule: 'gitops/missing-dependency', severity: 'warning', text: 'cache' },
  ]);
  expect(await awaiting('db')).toMatchObject([{ message: saying('There is a Kustomization of that name') }]);
});

test("a Kustomization beside the repository's only tree may wait for one in it", async () => {
  const files = {
    'k8s/clusters/prod/store.yaml': kustomization('store', './apps/store'),
    'k8s/apps/store/a.yaml': configMap('a'),
    'archive/blog.yaml': kustomization('blog', './retired', { dependsOn: [{ name: 'store' }] }),
    'archive/retired/a.yaml': configMap('b'),
  };
  expect(await gitopsFindings(files)).toEqual([]);
});
