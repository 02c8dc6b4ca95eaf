// What is said of an object whose definition comes with Leadline, and how a JSON Schema is read.
import { expect, test } from 'vitest';
import { catalogPath, describes, publishedDefinition } from '../../server/src/kubernetes/api/custom/published';
import { validateCustom } from '../../server/src/kubernetes/api/custom/validate';
import { analyse, fixEverything } from '../support/fixture';
import { docs, object } from '../support/manifests';

const options = { shipped: true };
const FLUX = 'helm.toolkit.fluxcd.io/v2';
const release = (spec, kind = 'HelmRelease', apiVersion = FLUX) =>
  object(apiVersion, kind, 'web', `spec: {interval: 1h, ${spec}}`);
const route = (spec) => object('gateway.networking.k8s.io/v1', 'HTTPRoute', 'web', `spec: {${spec}}`);
const path = (type) => route(`rules: [{matches: [{path: {type: ${type}, value: /}}]}]`);
const apiFindings = (files) => analyse(files, options).filter(({ rule }) => /^api\/|misplaced-field/.test(rule));

test.for([
  ['a misspelt field', release('install: {createNamepsace: true}'), 'warning api/unknown-field createNamepsace'],
  ['a field at another level', release('install: {retries: 3}'), 'warning api/unknown-field retries'],
  ['a singular for a plural', route('hostname: a.test'), 'warning api/unknown-field hostname'],
  ['a part of a longer name', release('accountName: a'), 'warning api/unknown-field accountName'],
  [
    'a namespace in a local reference',
    route('rules: [{filters: [{type: ExtensionRef, extensionRef: {group: a.test, kind: A, name: a, namespace: b}}]}]'),
    'warning api/unknown-field namespace',
  ],
  ['a field in place of a required one', route('parentRefs: [{gateway: a}]'), 'warning api/unknown-field gateway'],
  ['a field that may be newer', release('install: {novelty: true}'), 'info api/unknown-field novelty'],
  [
    'a new plural',
    object('cert-manager.io/v1', 'Certificate', 'web', 'spec: {secretNames: [a]}'),
    'info api/unknown-field secretNames',
  ],
  ['a field of the map beside it', release('install: {force: true}, upgrade: {}'), 'info api/unknown-field force'],
  [
    'a structure of an unlike map beside it',
    release('upgrade: {ignore: [{paths: [/a]}]}'),
    'warning api/unknown-field ignore',
  ],
  ['what the outline places', release('valeus: {}'), 'warning gitops/misplaced-field valeus'],
  ['a wrong type', release('suspend: "true"'), 'warning api/wrong-type "true"'],
  ['a misspelt choice', path('PathPrefx'), 'warning api/invalid-value PathPrefx'],
  ['a choice that may be newer', path('Glob'), 'info api/invalid-value Glob'],
  [
    'a required field that has a default',
    object('generators.external-secrets.io/v1alpha1', 'Password', 'web', 'spec: {digits: 2}'),
  ],
  ['a kind in the wrong case', release('', 'Helmrelease'), 'warning api/unknown-kind Helmrelease'],
  [
    'a misspelt group',
    release('', 'HelmRelease', 'helm.tolkit.fluxcd.io/v2'),
    'warning api/unknown-kind helm.tolkit.fluxcd.io/v2',
  ],
  ['a kind that may be newer', release('', 'HelmSet')],
  ['a version that may be newer', release('novelty: 1', 'HelmRelease', 'helm.toolkit.fluxcd.io/v3')],
  ['free-form values', release('values: {a: [{b: null}], intervall: 1}')],
  ['variables', release('suspend: "${PAUSED}", maxHistory: "${KEPT}", "${KEY}": 1')],
  ['a variable for a choice', path('"${MATCH}"')],
  [
    'fields that are inlined',
    route('parentRefs: [{name: a}], rules: [{backendRefs: [{name: a, port: 80, weight: 1}]}]'),
  ],
])('%s', ([, text, ...expected]) => {
  const findings = apiFindings(text);
  expect(findings.map(({ severity, rule, text }) => `${severity} ${rule} ${text}`)).toEqual(expected);
  expect(findings.flatMap(({ tags = [] }) => tags)).not.toContain('refused');
});

test('an invalid name is an error, but not in the file of another tool', () => {
  expect(apiFindings(object('monitoring.coreos.com/v1', 'Probe', 'nfs_probe', 'spec: {}'))).toMatchObject([
    { severity: 'error', text: 'nfs_probe', tags: ['refused'] },
  ]);
  expect(apiFindings(object('tool.example/v1', 'Component', 'My_App', 'spec: {}'))).toEqual([]);
});

test('only a fix of case is safe', () => {
  const fixed = (text) => fixEverything(text, 'main.yaml', options);
  expect(fixed(release('install: {createnamespace: true}'))).toBe(release('install: {createNamespace: true}'));
  for (const text of [release('install: {createNamepsace: true}'), release('suspend: "true"'), path('pathPrefix')])
    expect(fixed(text)).toBe(text);
});

test("the workspace's CRD wins, also about versions", () => {
  const crd = (version) =>
    object(
      'apiextensions.k8s.io/v1',
      'CustomResourceDefinition',
      'helmreleases.helm.toolkit.fluxcd.io',
      'spec:',
      '  group: helm.toolkit.fluxcd.io',
      '  scope: Namespaced',
      '  names: {kind: HelmRelease, plural: helmreleases}',
      '  versions:',
      `    - {name: ${version}, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec:`,
      '        {type: object, properties: {interval: {type: string}, suspended: {type: boolean}}}}}}}',
    );
  const said = (...texts) => apiFindings(docs(...texts)).map(({ severity, rule }) => `${severity} ${rule}`);
  expect(said(crd('v2'), release('suspended: true'))).toEqual([]);
  expect(said(crd('v2'), release('maxHistory: 1'))).toEqual(['error api/unknown-field']);
  expect(said(crd('v3'), release(''))).toEqual(['error api/unknown-kind']);
});

const WIDGET = { apiVersion: 'example.test/v1', kind: 'Widget' };
const A = { properties: { a: { type: 'string' } } };

test.for([
  ['a reference', { $ref: '#/definitions/a' }, { a: 1, b: 1 }, ['spec.b', 'spec.a']],
  ['allOf', { allOf: [A, { properties: { b: {} } }] }, { a: '', b: { c: 1 }, d: 1 }, ['spec.d']],
  ['a remote reference', { ...A, allOf: [{ $ref: 'https://example.test/a.json' }] }, { b: 1 }, []],
  ['branches with more fields', { ...A, oneOf: [{ properties: { b: {} } }] }, { b: 1 }, []],
  ['a map with no fields', { type: 'object' }, { b: { c: 1 } }, []],
  ['several types', { type: ['string', 'integer'] }, 1, []],
  ['a type or null', { type: ['string', 'null'] }, 1, ['spec']],
  ['a reference to itself', { $ref: '#/properties/spec' }, { b: 1 }, []],
  [
    'a type that holds itself',
    { default: {}, properties: { a: { $ref: '#/properties/spec' } } },
    { a: { b: 1 } },
    ['spec.a.b'],
  ],
  ['nonsense', { properties: 1, type: {}, required: 'a', allOf: [1], items: [] }, { b: 1 }, []],
])('a JSON Schema with %s', ([, schema, spec, expected]) => {
  const document = { definitions: { a: A }, properties: { spec: schema } };
  const definition = publishedDefinition(WIDGET, { source: '', hasDefaults: true }, document);
  const validating = { version: 34, isUnknown: () => false, partial: false };
  const refusals = validateCustom({ ...WIDGET, metadata: { name: 'a' }, spec }, definition, validating);
  expect(refusals.map(({ path }) => path.join('.'))).toEqual(expected);
});

test('a schema of something else is not used', () => {
  expect(describes({ properties: { spec: {} } }, WIDGET)).toBe(true);
  for (const document of ['<html>', {}, A, { properties: { kind: { const: 'Gadget' } } }])
    expect(describes(document, WIDGET)).toBe(false);
});

test('no name leads out of a catalogue', () => {
  expect(catalogPath(WIDGET)).toBe('example.test/widget_v1.json');
  for (const name of [{ kind: '../Widget' }, { apiVersion: '../v1' }, { apiVersion: 'a.b/v1/../c' }])
    expect(catalogPath({ ...WIDGET, ...name })).toBeUndefined();
});

test('copies of a CRD in other folders do not refuse a field that another release has', () => {
  const schema = '{type: object, properties: {spec: {type: object, properties: {interval: {type: string}}}}}';
  const crd = object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'helmreleases.helm.toolkit.fluxcd.io',
    `spec: {group: helm.toolkit.fluxcd.io, scope: Namespaced, names: {kind: HelmRelease, plural: helmreleases}, versions: [{name: v2, served: true, storage: true, schema: {openAPIV3Schema: ${schema}}}]}`,
  );
  const severities = (spec, ...folders) =>
    apiFindings({
      'apps/web.yaml': release(spec),
      ...Object.fromEntries(folders.map((folder) => [`${folder}/crd.yaml`, crd])),
    })
      .filter(({ rule }) => rule === 'api/unknown-field')
      .map(({ severity }) => severity);
  expect(severities('suspend: true', 'east', 'west')).toEqual(['info']);
  expect(severities('novelty: true', 'east', 'west')).toEqual(['error']);
  expect(severities('suspend: true', 'east', 'apps')).toEqual(['error']);
  expect(severities('suspend: true', 'crds')).toEqual(['error']);
});
