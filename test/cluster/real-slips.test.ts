// Slips that only a render shows.
import { expect, test } from 'vitest';
import { configMap, kustomization, triedFindings } from '../support/gitops';

const loud = async (files) => (await triedFindings(files)).filter(({ severity }) => severity !== 'info');

test("a fault in a generator's file is shown on its line", async () => {
  const files = {
    'web/kustomization.yaml': 'configMapGenerator: [{name: a, files: [settings.yaml]}]\n',
    'web/settings.yaml': 'a: 1\nb: "{ { .Release.Name } }"\n',
  };
  expect(await loud(files)).toMatchObject([
    { rule: 'manifest/split-braces', file: 'web/settings.yaml', text: '{ { .Release.Name } }' },
  ]);
});

test('the keys that an ExternalSecret lists are the variables of its Secret', async () => {
  const postBuild = { substituteFrom: [{ kind: 'Secret', name: 'settings' }] };
  const files = {
    'clusters/prod/root.yaml': kustomization('root', './root'),
    'root/web.yaml': kustomization('web', './web', { postBuild }),
    'root/settings.yaml': `apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata: {name: settings, namespace: flux-system}
spec: {data: [{secretKey: DOMAIN, remoteRef: {key: a}}]}
`,
    'web/a.yaml': configMap('a', { a: 'a ${DOMAIN} ${HOME}' }),
  };
  expect(await loud(files)).toMatchObject([{ rule: 'gitops/undefined-variable', text: '${HOME}' }]);
});

test('a deployed object of an unknown kind has an invalid name', async () => {
  const files = {
    'clusters/prod/web.yaml': kustomization('web', './web'),
    'web/a.yaml': 'apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: my_widget, namespace: shop}\n',
  };
  expect(await loud(files)).toMatchObject([{ rule: 'api/invalid-value', severity: 'error', text: 'my_widget' }]);
});
