import { expect, test } from 'vitest';
import { configMap, expectCured, findingsOfRules, kustomization } from '../../../support/gitops';

const findings = findingsOfRules('kustomize/unlisted-folder');
const app = (name) => ({
  [`apps/${name}/kustomization.yaml`]: 'resources: [ks.yaml]\n',
  [`apps/${name}/ks.yaml`]: kustomization(name, `./apps/${name}/app`),
  [`apps/${name}/app/settings.yaml`]: configMap(name),
});
const listing = (end, more = '') => ({
  ...Object.assign({}, ...['a', 'b', 'c', 'web'].map(app)),
  'apps/kustomization.yaml': `resources:\n${['a', 'b', 'c'].map((name) => `  - ./${name}${end}\n`).join('')}${more}`,
});
const ROOT = { 'clusters/prod/apps.yaml': kustomization('apps', './apps') };

test.each([
  ['', ROOT],
  ['/ks.yaml', ROOT],
  ['', {}],
])('the one folder that is left out of entries that end in %j', async (end, root) => {
  const expected = { file: 'apps/kustomization.yaml', text: 'resources', fixes: [`Add ./web${end}`] };
  await expectCured({ ...root, ...listing(end) }, expected, findings);
});

test.each([
  ['a comment names it', listing('', '  # - ./web\n')],
  ['another declaration deploys it', { ...listing(''), 'clusters/prod/web.yaml': kustomization('own', './apps/web') }],
  ['the list is a choice among the folders', { ...listing(''), ...app('shop') }],
  ['it declares nothing', { ...listing(''), 'apps/web/ks.yaml': configMap('web') }],
])('nothing is reported if %s', async (_, files) => expect(await findings({ ...ROOT, ...files })).toEqual([]));
