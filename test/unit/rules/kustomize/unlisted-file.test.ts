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
