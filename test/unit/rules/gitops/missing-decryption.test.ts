import { expect, test } from 'vitest';
import { expectCured, gitopsFindings, kustomization, saying } from '../../../support/gitops';

const secret = (annotations = '') => `apiVersion: v1
kind: Secret
metadata: {name: login, namespace: shop, annotations: {${annotations}}}
data: {a: "ENC[AES256_GCM,data:abc=,type:str]"}
sops: {mac: "ENC[AES256_GCM,data:abc=,type:str]", version: 3.9.0}
`;
const files = { 'clusters/prod/apps.yaml': kustomization('apps', './apps'), 'apps/a.yaml': secret() };

test('the fix takes the decryption of another Kustomization', async () => {
  const decryption = { provider: 'sops', secretRef: { name: 'sops-age' } };
  const fixed = await expectCured(
    { ...files, 'clusters/prod/more.yaml': kustomization('more', './more', { decryption }), 'more/a.yaml': '' },
    { rule: 'gitops/missing-decryption', file: 'clusters/prod/apps.yaml', message: saying('the Secret "login"') },
  );
  expect(fixed['clusters/prod/apps.yaml']).toContain('name: sops-age');
});

test('a Secret may ask to stay encrypted', async () => {
  const kept = secret('kustomize.toolkit.fluxcd.io/decrypt: Disabled');
  expect(await gitopsFindings({ ...files, 'apps/a.yaml': kept })).toEqual([]);
});

test("a parent's patch may add the decryption", async () => {
  const patch = '- {op: add, path: /spec/decryption, value: {provider: sops}}';
  const parent = kustomization('all', './all', { patches: [{ patch, target: { kind: 'Kustomization' } }] });
  const all = { 'clusters/prod/all.yaml': parent, 'all/apps.yaml': kustomization('apps', './apps') };
  expect(await gitopsFindings({ ...all, 'apps/a.yaml': secret() })).toEqual([]);
});
