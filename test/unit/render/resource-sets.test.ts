import { expect, test } from 'vitest';
import { configMap, triedFindings } from '../../support/gitops';

const resourceSet = (spec) => `apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSet
metadata: {name: tenants, namespace: flux-system}
spec:
${spec}`;
const INPUTS = '  inputs:\n    - {tenant: one, port: "80"}\n    - {tenant: two, port: 70000}\n';
const SERVICE = `apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: << inputs.tenant >>
spec:
  ports:
    - port: << inputs.port | int >>`;
const listed = (text) => `  resources:\n    - ${text.replaceAll('\n', '\n      ')}\n`;
const inTemplate = (text) => `  resourcesTemplate: |\n${text.replace(/^/gm, '    ')}\n`;
const trouble = async (spec, more = {}) =>
  (await triedFindings({ 'clusters/prod/set.yaml': resourceSet(spec), ...more })).filter(
    ({ severity }) => severity !== 'info',
  );

test('a wrong input is marked where it is written', async () => {
  expect(await trouble(INPUTS + listed(SERVICE))).toMatchObject([{ rule: 'api/invalid-value', text: '70000' }]);
});

test('a template in a string is marked on its line', async () => {
  expect(await trouble(INPUTS + inTemplate(SERVICE))).toMatchObject([
    { rule: 'api/invalid-value', text: '<< inputs.port | int >>' },
  ]);
});

test('an input that one set lacks stops the operator', async () => {
  expect(await trouble(`  inputs: [{tenant: one}]\n${listed(SERVICE)}`)).toMatchObject([
    { rule: 'manifest/build', message: expect.stringContaining('map has no entry for key "port"') },
  ]);
});

test.each([
  ['Static', 1],
  ['GitHubPullRequest', 0],
])('the inputs of a provider of the type %s', async (type, count) => {
  const provider = `apiVersion: fluxcd.controlplane.io/v1
kind: ResourceSetInputProvider
metadata: {name: ports, namespace: flux-system}
spec: {type: ${type}, defaultValues: {tenant: one, port: 70000}}
`;
  const spec = `  inputsFrom: [{kind: ResourceSetInputProvider, name: ports}]\n${listed(SERVICE)}`;
  expect(await trouble(spec, { 'clusters/prod/provider.yaml': provider })).toHaveLength(count);
});

test('an object that is switched off is left out, and braces stay text', async () => {
  const off = SERVICE.replace(
    'spec:',
    `  annotations:
    note: "{{ kept }}"
    fluxcd.controlplane.io/reconcile: << if eq inputs.tenant "two" >>disabled<< else >>enabled<< end >>
spec:`,
  );
  expect(await trouble(INPUTS + listed(off))).toEqual([]);
});

test('the Kustomizations that it makes are followed', async () => {
  const kustomization = `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: "<< inputs.tenant >>", namespace: flux-system}
spec:
  interval: 1m
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./tenants/<< inputs.tenant >>`;
  expect(await trouble(INPUTS + listed(kustomization), { 'tenants/one/a.yaml': configMap('a') })).toMatchObject([
    { rule: 'gitops/missing-path', message: expect.stringContaining('tenants/two') },
  ]);
});
