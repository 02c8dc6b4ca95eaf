import { expect, test } from 'vitest';
import { application, configMap, gitopsFindings, kustomization } from '../../../support/gitops';

const FLAG = '--load-restrictor LoadRestrictionsNone';
const listing = (resource, more = {}) => ({
  'apps/web/kustomization.yaml': `resources: [${resource}]\n`,
  'apps/shared/kustomization.yaml': 'resources: [a.yaml]\n',
  'apps/shared/a.yaml': configMap('a'),
  'root.yaml': application('web', { path: 'apps/web' }),
  ...more,
});

test('a file outside the folder is refused, and a folder is not', async () => {
  expect(await gitopsFindings(listing('../shared/a.yaml'))).toMatchObject([
    { rule: 'gitops/load-restriction', file: 'apps/web/kustomization.yaml', text: '../shared/a.yaml' },
  ]);
  expect(await gitopsFindings(listing('../shared'))).toEqual([]);
});

test.each([
  ['Flux', { 'root.yaml': kustomization('web', './apps/web') }],
  ['argocd-cm', { 'setup/cm.yaml': configMap('argocd-cm', { 'kustomize.buildOptions': FLAG }) }],
  ["the chart's values", { 'setup/values.yaml': `configs:\n  cm:\n    kustomize.buildOptions: ${FLAG}\n` }],
])('%s lifts the restriction', async (_, more) =>
  expect(await gitopsFindings(listing('../shared/a.yaml', more))).toEqual([]),
);

test('the flag of another program does not', async () => {
  const task = { 'tasks.yaml': `build: kustomize build ${FLAG}\n` };
  expect(await gitopsFindings(listing('../shared/a.yaml', task))).toHaveLength(1);
});
