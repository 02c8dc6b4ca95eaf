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
