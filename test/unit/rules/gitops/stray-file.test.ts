import { expect, test } from 'vitest';
import { configMap, gitopsFindings, kustomization } from '../../../support/gitops';

const files = {
  'root.yaml': kustomization('apps', './apps'),
  'apps/a.yaml': configMap('a'),
  'apps/web/values.yaml': 'replicas: 2\n',
  'apps/.sops.yaml': 'creation_rules: []\n',
};

test('a values file under a folder with no kustomization', async () => {
  expect(await gitopsFindings(files)).toMatchObject([
    { rule: 'gitops/stray-file', message: expect.stringContaining('stops at web/values.yaml:') },
  ]);
});

test.each([{ '.sourceignore': 'values.yaml\n.sops.yaml\n' }, { 'apps/kustomization.yaml': 'resources: [a.yaml]\n' }])(
  '%j cures it',
  async (cure) => {
    expect(await gitopsFindings({ ...files, ...cure })).toEqual([]);
  },
);
