import { expect, test } from 'vitest';
import { DEPLOYMENT, NO_SELECTOR } from '../../../support/api-objects';
import { asYaml, widget, widgetDefinition } from '../../../support/custom-resources';
import { analyse, testRule } from '../../../support/fixture';

const { check } = testRule('api/missing-field');
const NO_IMAGE = DEPLOYMENT.replace(/ +image.*\n/, '');

test("a missing field is shown on its parent's key", () => {
  const [{ message, fixes }] = check(NO_SELECTOR.replace('spec', '⟦spec⟧'));
  expect(message).toContain('spec.selector: Required value');
  expect(fixes[0].apply()['main.yaml']).toContain('  selector:\n    matchLabels:\n      app: web\n');
  check(NO_IMAGE.replace('- name: web', '- ⟦name: web⟧'));
});

test.each(['os-patch-agent.yaml', 'patches/web.yaml', 'webPatch.yaml', 'saml-assertion.yaml', '01-assert.yaml'])(
  'the name %s excuses nothing',
  (name) => {
    check({ [name]: NO_SELECTOR.replace('spec', '⟦spec⟧') });
  },
);

test('a very sparse object is read as a patch, and that is said', () => {
  const sparse = (spec) => DEPLOYMENT.replace(/spec:[^]*/, `${spec}:\n  replicas: 3\n`);
  expect(check(sparse('⟦spec⟧'))).toMatchObject([
    { severity: 'info', message: expect.stringContaining('spec.selector') },
  ]);
});

test('a misspelt key is one fault', () => {
  check(DEPLOYMENT.replace('selector', 'selecter'), { also: ['api/unknown-field'] });
});

test.each([
  ['names its group', { name: 'defaults.acme.io', rules: [{ apiGroups: ['example.com'] }] }, 'warning'],
  ['gets its rules at run time', { name: 'webhook.widgets.example.com' }, 'warning'],
  ['names another group', { name: 'webhook.example.com', rules: [{ apiGroups: ['acme.io'] }] }, 'error'],
])('a mutating webhook that %s decides whether a missing field is an error', (_, webhook, severity) => {
  const configuration = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'MutatingWebhookConfiguration',
    metadata: { name: 'defaults' },
    webhooks: [webhook],
  };
  const definition = widgetDefinition({
    type: 'object',
    properties: { size: { type: 'integer' } },
    required: ['size'],
  });
  const findings = analyse({ 'operator.yaml': asYaml(definition, configuration), 'widget.yaml': asYaml(widget({})) });
  expect(findings.filter(({ file }) => file === 'widget.yaml')).toMatchObject([
    { rule: 'api/missing-field', severity },
  ]);
});

test("clusterctl's metadata.yaml is not applied, though a CRD describes it", () => {
  const asMetadata = (text) =>
    text.replaceAll('example.com', 'clusterctl.cluster.x-k8s.io').replaceAll('Widget', 'Metadata');
  const files = {
    'crd.yaml': asYaml(widgetDefinition({ type: 'object' })),
    'metadata.yaml': 'apiVersion: example.com/v1\nkind: Widget\n',
  };
  expect(analyse(files).map(({ file }) => file)).toEqual(['metadata.yaml']);
  expect(
    analyse({ 'crd.yaml': asMetadata(files['crd.yaml']), 'metadata.yaml': asMetadata(files['metadata.yaml']) }),
  ).toEqual([]);
});

test('a HelmRelease with neither a chart nor an interval is read as a patch', () => {
  const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: helmreleases.helm.toolkit.fluxcd.io}
spec:
  group: helm.toolkit.fluxcd.io
  scope: Namespaced
  names: {kind: HelmRelease, plural: helmreleases}
  versions:
    - name: v2
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, required: [interval], x-kubernetes-preserve-unknown-fields: true}
`;
  const found = (field) =>
    check({
      'crd.yaml': crd,
      'a.yaml': `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: a}\n⟦spec⟧:\n  ${field}\n`,
    });
  expect(found('values: {a: 1}')).toMatchObject([{ severity: 'info', message: expect.stringContaining('spec.chart') }]);
  expect(found('chartRef: {kind: OCIRepository, name: a}')).toMatchObject([{ severity: 'error' }]);
});
