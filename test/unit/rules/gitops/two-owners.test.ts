import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { application, applicationSet, configMap, findingsOfRules, kustomization, URL } from '../../../support/gitops';

const places = async (files) =>
  (await findingsOfRules('gitops/two-owners')(files)).map(({ file, text }) => `${file} ${text}`).sort();
const deploying = (web, api) => ({
  'root.yaml': kustomization('root', './apps'),
  'apps/web.yaml': kustomization('web', './web'),
  'apps/api.yaml': kustomization('api', './api'),
  'web/a.yaml': web,
  'api/a.yaml': api,
});

test('two builds deploy one object with different contents', async () => {
  const one = configMap('settings', { a: '1' });
  expect(await places(deploying(one, configMap('settings')))).toEqual(['api/a.yaml settings', 'web/a.yaml settings']);
  expect(await places(deploying(one, one))).toEqual([]);
  expect(await places(deploying(one, configMap('settings', {}, 'other')))).toEqual([]);
  const merged = configMap('settings').replace(
    'metadata:',
    'metadata:\n  annotations: {kustomize.toolkit.fluxcd.io/ssa: Merge}',
  );
  expect(await places(deploying(one, merged))).toEqual([]);
});

test('two ExternalSecrets own one Secret', async () => {
  const making = (name, creationPolicy?) =>
    stringify({
      apiVersion: 'external-secrets.io/v1',
      kind: 'ExternalSecret',
      metadata: { name, namespace: 'shop' },
      spec: { target: { name: 'login', creationPolicy } },
    });
  expect(await places(deploying(making('web'), making('api')))).toEqual(['api/a.yaml login', 'web/a.yaml login']);
  expect(await places(deploying(making('web'), making('api', 'Merge')))).toEqual([]);
});

test('an ApplicationSet makes an Application that its root has too, but two roots may be alternatives', async () => {
  const spec = { source: { repoURL: URL, path: 'api' }, destination: { namespace: 'shop' } };
  const files = {
    'apps/web.yaml': application('web', { path: 'web' }),
    'apps/set.yaml': applicationSet('all', {
      generators: [{ list: { elements: [{ a: 'b' }] } }],
      template: { metadata: { name: 'web' }, spec },
    }),
    'web/a.yaml': configMap('web'),
    'api/a.yaml': configMap('api'),
  };
  expect(await places({ ...files, 'root.yaml': application('root', { path: 'apps' }) })).toEqual([
    'apps/set.yaml web',
    'apps/web.yaml web',
  ]);
  expect(await places(files)).toEqual([]);
});

test("a Kustomization's path is its own folder", async () => {
  const files = (path) => ({
    'root.yaml': kustomization('root', './apps'),
    'apps/kustomization.yaml': 'resources: [web/ks.yaml]\n',
    'apps/web/ks.yaml': kustomization('web', path),
    'apps/web/app/a.yaml': configMap('a'),
  });
  expect(await places(files('./apps/web'))).toEqual(['apps/web/ks.yaml ./apps/web']);
  expect(await places(files('./apps/web/app'))).toEqual([]);
});
