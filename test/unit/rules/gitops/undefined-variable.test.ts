import { expect, test } from 'vitest';
import rule from '../../../../server/src/rules/gitops/undefined-variable';
import { Variables } from '../../../../server/src/render/gitops/flux/variables';
import { traced } from '../../../../server/src/provenance/traced';
import { configMap, expectCured, gitopsFindings, kustomization, saying } from '../../../support/gitops';

const fieldsOf = (data) => traced({ object: { data, piece: { text: '' } }, path: [] });
const variables = new Variables(
  { fields: fieldsOf({ spec: { postBuild: { substitute: { DOMAIN: 'a.example', EMPTY: '' } } } }) },
  {},
);

test.each([
  ['${DOMAIN}', 'a.example'],
  ['$${DOMAIN} $DOMAIN', '${DOMAIN} $DOMAIN'],
  ['${OTHER:=b} ${EMPTY:-${DOMAIN}}', 'b a.example'],
  ['${DOMAIN^^} ${DOMAIN:2:2} ${DOMAIN/./-}', 'A.EXAMPLE ex a-example'],
  ['${OTHER} ${DOMAIN%.*}', '${OTHER} a'],
])('%s becomes %s', (text, result) => expect(variables.inText(text)).toBe(result));

test('a name with no value and no default is reported, unless its object is exempt', () => {
  const faultsIn = (metadata) => {
    const fields = fieldsOf({ metadata, data: { url: '${DOMIAN}/${PATH:=a}/$${HOME}' } });
    const objects = [{ identity: {}, fields: () => fields }];
    return rule.checkBuild.substitution({ declaration: { identity: { name: 'apps' } }, objects, variables });
  };
  expect(faultsIn({})).toMatchObject([
    {
      report: { span: { start: 0, end: 9 }, message: expect.stringContaining('Did you mean DOMAIN?') },
    },
  ]);
  expect(faultsIn({ annotations: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' } })).toEqual([]);
});

const SITE = { postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'site' }] } };
const clusterOf = (apps, data = { url: 'https://${DOMAIN}', zone: '${TZ}' }) => ({
  'clusters/prod/site.yaml': configMap('site', { DOMAIN: 'a.example', TZ: 'UTC' }, 'flux-system'),
  ...Object.fromEntries(
    Object.entries(apps).flatMap(([name, spec]) => [
      [`clusters/prod/${name}.yaml`, kustomization(name, `./${name}`, spec)],
      [`${name}/settings.yaml`, configMap(name, data)],
    ]),
  ),
});

test('a forgotten postBuild is one finding, with every use', () =>
  expectCured(clusterOf({ blog: SITE, web: {} }), {
    file: 'clusters/prod/web.yaml',
    severity: 'warning',
    message: saying('${DOMAIN} and ${TZ} reach the cluster'),
    related: ['web/settings.yaml ${DOMAIN}', 'web/settings.yaml ${TZ}'],
    fixes: ['Take the variables of blog'],
  }));

test('where most have none, or a policy adds it, the cluster gets one info', async () => {
  expect(await gitopsFindings(clusterOf({ blog: SITE, web: {}, api: {}, docs: {} }))).toMatchObject([
    { severity: 'info', message: saying('and 2 others') },
  ]);
  const policy =
    'apiVersion: kyverno.io/v1\nkind: ClusterPolicy\nmetadata: {name: add}\nspec: {rules: [{mutate: {patchStrategicMerge: {spec: {postBuild: {}}}}}]}\n';
  expect(await gitopsFindings({ ...clusterOf({ blog: SITE, web: {} }), 'blog/policy.yaml': policy })).toMatchObject([
    { severity: 'info' },
  ]);
});

test("a script's variables, and defaults that Flux is told to fill in, need no postBuild", async () => {
  expect(await gitopsFindings(clusterOf({ blog: SITE, web: {} }, { run: 'set -e\necho ${TZ}\n' }))).toEqual([]);
  const always = { postBuild: { substituteStrategy: 'Always' } };
  expect(await gitopsFindings(clusterOf({ web: always }, { host: '${HOST:=a}' }))).toEqual([]);
});

const substituting = (name, substitute) => kustomization(name, './shared', { postBuild: { substitute } });

test('a misspelt key leaves a variable at its default', () =>
  expectCured(
    {
      'clusters/a.yaml': substituting('a', { CAPACTY: '5Gi' }),
      'shared/a.yaml': configMap('a', { a: '${CAPACITY:=1Gi}' }),
    },
    { rule: 'gitops/undefined-variable', text: 'CAPACTY', message: saying('keeps its default') },
  ));

test('the one user of shared files that lacks their variable gets the finding', async () => {
  const findings = await gitopsFindings({
    'clusters/a.yaml': substituting('a', { APP: 'a', SIZE: 'b' }),
    'clusters/b.yaml': substituting('b', { SIZE: 'b' }),
    'shared/a.yaml': configMap('a', { a: '${APP}', b: '${APP}-${SIZE}' }),
  });
  expect(findings).toMatchObject([{ file: 'clusters/b.yaml', text: 'substitute' }]);
});

test("a variable in a definition's description is an info", async () => {
  const schema = '{description: "Such as ${var}", default: "${SIZE}"}';
  const findings = await gitopsFindings({
    'clusters/a.yaml': substituting('a', { APP: 'a' }),
    'shared/a.yaml': `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: as.a.test}\nspec: {versions: [{schema: {openAPIV3Schema: ${schema}}}]}\n`,
  });
  expect(findings).toMatchObject([
    { text: '${var}', severity: 'info' },
    { text: '${SIZE}', severity: 'warning' },
  ]);
});

test('a root that deploys its own overlay fills in the variables of its siblings', async () => {
  const postBuild = (substitute) => ({ postBuild: { substitute } });
  const findings = await gitopsFindings({
    'clusters/prod/kustomization.yaml': 'resources: [web.yaml, sync.yaml]\n',
    'clusters/prod/sync.yaml': kustomization('flux-system', './clusters/prod', postBuild({ STAGE: 'prod' })),
    'clusters/prod/web.yaml': kustomization('web', './web/${STAGE}', postBuild({ APP: 'web' })),
    'web/prod/a.yaml': configMap('a', { a: '${APP}', b: '${SIZE}' }),
  });
  expect(findings).toMatchObject([{ file: 'web/prod/a.yaml', text: '${SIZE}' }]);
});

test('two roots of one name under clusters/NAME that lead to different paths are two clusters', async () => {
  const root = (side) => kustomization('apps', `./apps/${side}`, { postBuild: { substitute: { SIDE: side } } });
  const findings = await gitopsFindings({
    'clusters/prod/east/sync.yaml': root('east'),
    'clusters/prod/west/sync.yaml': root('west'),
    'apps/east/a.yaml': configMap('a', { a: '${SIDE}', b: '${SIZE}' }),
    'apps/west/a.yaml': configMap('a', { a: '${SIDE}', b: '${ZONE}' }),
  });
  expect(findings.map(({ text }) => text).sort()).toEqual(['${SIZE}', '${ZONE}']);
});
