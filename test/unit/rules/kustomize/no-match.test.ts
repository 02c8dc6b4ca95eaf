import { expect, test } from 'vitest';
import { configMap } from '../../../support/gitops';
import { overlayFindings } from '../../../support/overlay-findings';
import { BASE } from '../../../support/overlays';

const own = (entry) => `resources: [../base]\n${entry}\n`;
const found = (entry, more = {}) => overlayFindings({ ...BASE, 'prod/kustomization.yaml': own(entry), ...more });
const patch = (target) =>
  `patches: [{target: {${target}}, patch: '[{"op": "add", "path": "/spec/paused", "value": true}]'}]`;
const image = (name) => `images: [{name: ${name}, newTag: v2}]`;

test.each([
  [patch('kind: Deployment, name: webb'), 'webb', 'web'],
  [patch('kind: deployment'), 'deployment', 'Deployment'],
  [patch('kind: Deployment, version: v1beta1'), 'v1beta1', 'v1'],
  [patch('group: extensions, kind: Deployment'), 'extensions', 'apps'],
  [patch('name: web, namespace: shop'), 'shop', 'default'],
  [image('team/web'), 'team/web', 'web'],
])('%s has a likely cure', (entry, text, meant) => {
  const cured = entry.replace(text, meant);
  expect(found(entry)).toEqual([{ rule: 'kustomize/no-match', severity: 'warning', text, fixed: [own(cured)] }]);
  expect(found(cured)).toEqual([]);
});

test('a patch for an object that is gone is a warning, and a spare image an info', () => {
  expect(found(patch('name: cache'))).toMatchObject([{ severity: 'warning', text: 'cache', fixed: [] }]);
  expect(found(image('redis'))).toMatchObject([{ severity: 'info', text: 'redis', fixed: [] }]);
});

test('an image is known by the name that the base gives it', () => {
  const base = `${BASE['base/kustomization.yaml']}\nimages: [{name: web, newName: quay.io/team/web}]`;
  expect(found(image('web'), { 'base/kustomization.yaml': base })).toMatchObject([
    { fixed: [own(image('quay.io/team/web'))] },
  ]);
});

test.each([
  patch('kind: StatefulSet'),
  patch('labelSelector: tier=back'),
  patch('name: "(?i)WEB"'),
  image('"web:1"'),
  image('"we.*"'),
  `${patch('name: web')}\nnamePrefix: prod-`,
])('%s may be meant', (entry) => expect(found(entry)).toEqual([]));

test('a Component may serve other overlays', () => {
  const component = `kind: Component\n${patch('name: cache')}\n${image('redis')}`;
  expect(found('components: [../extra]', { 'extra/kustomization.yaml': component })).toEqual([]);
});

test('a part that is out of sight may hold the target', () => {
  const files = { ...BASE, 'prod/kustomization.yaml': own(patch('name: cache')) };
  expect(overlayFindings({ ...files, 'base/web.yaml': '# Generated later.\n' })).toEqual([]);
  expect(overlayFindings(files, [configMap('cache')])).toEqual([]);
  expect(found(`${patch('name: cache')}\nbases: ["https://git.example/team/cache"]`)).toEqual([]);
});
