import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { findingsOfRules, helmRelease, kustomization } from '../../../support/gitops';

const findings = findingsOfRules('network/route-collision');
const parent = (rest = {}) => [{ name: 'public', namespace: 'edge', ...rest }];
const SHOP = { parentRefs: parent({ sectionName: 'https' }), hostnames: ['shop.test'] };
const backendRefs = [{ name: 'shop', port: 80 }];
const cluster = (route) => ({
  'clusters/prod/all.yaml': [kustomization('shop', './shop'), kustomization('blog', './blog')].join('---\n'),
  'shop/route.yaml': stringify({
    apiVersion: 'gateway.networking.k8s.io/v1',
    kind: 'HTTPRoute',
    metadata: { name: 'shop', namespace: 'shop' },
    spec: { ...SHOP, rules: [{ backendRefs }] },
  }),
  'blog/release.yaml': helmRelease(
    'blog',
    { chart: 'blog', version: '1.0.0', sourceRef: { kind: 'HelmRepository', name: 'charts' } },
    { values: { route: { main: { ...SHOP, ...route } } } },
  ),
});

test('a route in values has the host of another application', async () => {
  const found = await findings(cluster({ parentRefs: parent() }));
  expect(found.map(({ file, text }) => `${file} ${text}`).sort()).toEqual([
    'blog/release.yaml shop.test',
    'shop/route.yaml shop.test',
  ]);
});

test.each([
  { hostnames: ['blog.test'] },
  { enabled: false },
  { path: '/blog' },
  { parentRefs: parent({ sectionName: 'http' }) },
  { parentRefs: parent({ name: 'private' }) },
  { rules: [{ backendRefs, matches: [{ path: { value: '/blog' } }] }] },
  { rules: [{ filters: [{ type: 'RequestRedirect' }] }] },
])('%j does not collide', async (route) => expect(await findings(cluster(route))).toEqual([]));

test('two trees are one cluster, unless they name their clusters', async () => {
  const files = Object.fromEntries(Object.entries(cluster({})).filter(([name]) => !name.startsWith('clusters/')));
  const under = (folder) => ({
    ...files,
    [`${folder}/a/root.yaml`]: kustomization('shop', './shop'),
    [`${folder}/b/root.yaml`]: kustomization('blog', './blog'),
  });
  expect(await findings(under('roots'))).toHaveLength(2);
  expect(await findings(under('clusters'))).toEqual([]);
});
