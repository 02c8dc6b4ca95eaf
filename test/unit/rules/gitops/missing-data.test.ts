import { expect, test } from 'vitest';
import { configMap, expectCured, gitopsFindings, helmRelease, kustomization, saying } from '../../../support/gitops';
import { docs } from '../../../support/manifests';

const substituting = (reference, site = configMap('settings', { DOMAIN: 'a.example' }, 'flux-system')) => ({
  'apps/a.yaml': configMap('a', { host: '${DOMAIN}' }),
  'root.yaml': docs(kustomization('apps', './apps', { postBuild: { substituteFrom: [reference] } }), site),
});

test.each([
  [{ kind: 'ConfigMap', name: 'setings' }, 'Change to "settings"'],
  [{ kind: 'ConfigMap', name: 'setings', optional: true }, 'Change to "settings"'],
  [{ kind: 'Secret', name: 'settings' }, 'Change the kind to ConfigMap'],
])('substituteFrom %j', (reference, fix) =>
  expectCured(substituting(reference), { rule: 'gitops/missing-data', text: reference.name, fixes: [fix] }),
);

test('one in another namespace, unless it is copied or may be made by hand', async () => {
  const reference = { kind: 'ConfigMap', name: 'settings' };
  const astray = configMap('settings', { DOMAIN: 'a.example' });
  expect(await gitopsFindings(substituting(reference, astray))).toMatchObject([
    { message: saying('There is one in "shop"'), related: ['root.yaml settings'] },
  ]);
  const copied = astray.replace(
    'metadata:',
    'metadata:\n  annotations: {replicator.v1.mittwald.de/replicate-to: ".*"}',
  );
  expect(await gitopsFindings(substituting(reference, copied))).toEqual([]);
  expect(await gitopsFindings(substituting({ kind: 'Secret', name: 'by-hand' }))).toEqual([]);
});

const reading = (entry, holder) => ({
  'web.yaml': docs(helmRelease('web', { chart: 'web' }, { valuesFrom: [{ name: 'own', ...entry }] }), holder),
});
const secret =
  'apiVersion: v1\nkind: Secret\nmetadata: {name: own, namespace: shop}\nstringData: {password: hunter2}\n';

test('a key that valuesFrom names, or reads by default', async () => {
  const holder = configMap('own', { 'production.yaml': 'a: 1' });
  await expectCured(reading({ kind: 'ConfigMap', valuesKey: 'prod.yaml' }, holder), { text: 'prod.yaml' });
  await expectCured(reading({ kind: 'ConfigMap' }, holder), { message: saying('"values.yaml", which Flux reads by') });
  await expectCured(reading({ kind: 'Secret', valuesKey: 'pasword', targetPath: 'a' }, secret), {
    message: expect.not.stringContaining('hunter2'),
  });
  expect(await gitopsFindings(reading({ kind: 'ConfigMap', optional: true }, holder))).toEqual([]);
});

test('what the only root needs is applied by hand, whatever copies Flux deploys', async () => {
  const needs = {
    postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }] },
    decryption: { provider: 'sops', secretRef: { name: 'own' } },
  };
  const files = {
    'flux/root.yaml': kustomization('apps', './apps', needs),
    'apps/copies.yaml': docs(configMap('settings', { DOMAIN: 'a.example' }), secret),
    'apps/web.yaml': kustomization('web', './web', needs),
    'web/a.yaml': configMap('a', { host: 'a.example' }),
  };
  expect(await gitopsFindings(files)).toEqual([]);
  const rules = (await gitopsFindings({ ...files, 'flux/root.yaml': kustomization('apps', './apps') })).map(
    ({ rule }) => rule,
  );
  expect(rules).toContain('gitops/missing-data');
});
