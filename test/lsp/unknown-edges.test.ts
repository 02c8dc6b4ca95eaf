import { expect, test } from 'vitest';
import { check, hovering, json, NAME, POD, SECRET } from '../support/edges';
import { snippet } from '../support/manual';

test('--verbose prints what the manual shows', async () => {
  const { stdout, status } = await check({ 'web.yaml': POD }, '--verbose');
  expect(`$ leadline check --verbose\n${stdout}`).toBe(snippet('wiring.md', 'console', 1));
  expect(status).toBe(0);
});

test('only --verbose adds the field, and a name that is found or has a finding is not in it', async () => {
  expect(await json({ 'web.yaml': POD })).not.toHaveProperty('unknowns');
  expect((await json({ 'web.yaml': POD, 'a.yaml': SECRET }, '--verbose')).unknowns).toEqual([]);
  const misspelt = await json({ 'web.yaml': POD.replace('database', 'databse'), 'a.yaml': SECRET }, '--verbose');
  expect(misspelt).toMatchObject({ findings: [{ rule: 'reference/misspelt-name' }], unknowns: [] });
});

test('in an untrusted workspace, a hover follows the declared objects', async () => {
  const files = { 'kustomization.yaml': 'resources: [web.yaml, a.yaml]\n', 'web.yaml': POD, 'a.yaml': SECRET };
  const hover = await hovering(files, 'web.yaml', { options: { trusted: false } });
  expect(await hover(NAME)).toContain('This names Secret "database" (a.yaml:4).');
});

test('an object that has the name in another namespace is pointed out', async () => {
  const inNamespace = (text, namespace) => text.replace(/^metadata:\n/m, `metadata:\n  namespace: ${namespace}\n`);
  const optional = POD.replace(/^( +)name: database\n/m, '$&$1optional: true\n');
  const files = { 'web.yaml': inNamespace(optional, 'shop'), 'a.yaml': inNamespace(SECRET, 'blog') };
  expect((await json(files, '--verbose')).unknowns).toMatchObject([{ reason: 'otherNamespace' }]);
});

test('a class that only pairs a claim with a volume is not listed', async () => {
  const spec = 'storageClassName: manual, accessModes: [ReadWriteOnce]';
  const files = {
    'claim.yaml': `apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: a}\nspec: {${spec}, resources: {requests: {storage: 1Gi}}}\n`,
  };
  const volume = `apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: a}\nspec: {${spec}, capacity: {storage: 1Gi}, hostPath: {path: /a}}\n`;
  expect((await json(files, '--verbose')).unknowns).toHaveLength(1);
  expect((await json({ ...files, 'volume.yaml': volume }, '--verbose')).unknowns).toEqual([]);
});
