import { expect, test } from 'vitest';
import { configMap } from '../../../support/gitops';
import { overlayFindings } from '../../../support/overlay-findings';

const LIST = 'resources:\n  - a.yaml\n';
const found = (kustomization, other = configMap('b')) =>
  overlayFindings({ 'prod/kustomization.yaml': kustomization, 'prod/a.yaml': configMap('a'), 'prod/b.yaml': other });

test('a manifest is left out, and the fix lists it', () => {
  const cured = `${LIST}  - b.yaml\n`;
  expect(found(LIST)).toEqual([
    { rule: 'kustomize/unlisted-file', severity: 'info', text: 'resources', fixed: [cured] },
  ]);
  expect(found(cured)).toEqual([]);
});

test('it is commented out, is a patch, or is no manifest', () => {
  expect(found(`${LIST}  # - ./b.yaml\n`)).toEqual([]);
  expect(found(LIST, configMap('a'))).toEqual([]);
  expect(found(LIST, 'replicas: 2\n')).toEqual([]);
  expect(found(LIST, 'apiVersion: skaffold/v4\nkind: Config\nmetadata: {name: b}\n')).toEqual([]);
});

test("a custom resource needs no namespace, but a tool's settings and the folder's own declaration are not reported", () => {
  const custom = (apiVersion, kind, spec = '{}') =>
    `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: b}\nspec: ${spec}\n`;
  const flux = (path) => custom('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', `{path: ${path}}`);
  for (const other of [custom('external-secrets.io/v1', 'ExternalSecret'), flux('./other')])
    expect(found(LIST, other)).toMatchObject([{ rule: 'kustomize/unlisted-file' }]);
  for (const other of [custom('k3d.io/v1alpha5', 'Simple'), flux('./prod'), flux('./'), flux('')])
    expect(found(LIST, other)).toEqual([]);
});
