import { expect, test } from 'vitest';
import { check, hovering, json, NAME, POD, SECRET } from '../support/edges';
import { eventually } from '../support/language-client';

const OVERLAYS = {
  'base/kustomization.yaml': 'resources: [web.yaml]\n',
  'base/web.yaml': POD,
  'prod/kustomization.yaml': 'namespace: prod\nresources: [../base]\n',
  'test/kustomization.yaml': 'namespace: test\nresources: [../base]\n',
};
const chart = (name, more = {}) => ({
  'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'values.yaml': `source: ${name}\n`,
  'templates/web.yaml': POD.replace('database', '{{ .Values.source }}'),
  ...more,
});

test('a name that several builds share is listed once, at its source', async () => {
  expect((await json(OVERLAYS, '--verbose')).unknowns).toMatchObject([
    { file: 'base/web.yaml', line: 11, asks: 'Secret "database"', reason: 'notInFiles', builds: ['prod', 'test'] },
  ]);
});

test("a name that a template makes by changing the case of a Secret's value is hidden", async () => {
  const files = chart('Hunter2Xyzzy', {
    'templates/web.yaml': POD.replace('database', 'db-{{ .Values.source | lower }}'),
    'templates/secret.yaml': `${SECRET}stringData:\n  key: {{ .Values.source }}\n`,
  });
  expect((await json(files, '--verbose')).unknowns).toMatchObject([{ asks: 'Secret "db-(hidden)"' }]);
});

test("a name that is also a Secret's value is hidden", async () => {
  const files = chart('hunter2-xyzzy', {
    'templates/secret.yaml': `${SECRET}stringData:\n  key: {{ .Values.source }}\n`,
  });
  const { stdout } = await check(files, '--verbose');
  expect(stdout).toContain('(hidden)');
  expect(stdout).not.toContain('xyzzy');
  const hover = await hovering(files, 'templates/web.yaml');
  await eventually(async () => expect(await hover(NAME)).toContain('(hidden)'));
  expect(await hover(NAME)).not.toContain('xyzzy');
});

test("a hover on a base's name gives each build's answer", async () => {
  const prod = `${OVERLAYS['prod/kustomization.yaml']}secretGenerator: [{name: database, literals: [a=b]}]\n`;
  const web = POD.replace('name: database', 'name: database\n            optional: true');
  const hover = await hovering({ ...OVERLAYS, 'base/web.yaml': web, 'prod/kustomization.yaml': prod }, 'base/web.yaml');
  await eventually(async () => {
    const text = await hover(NAME);
    expect(text).toMatch(/In prod: This names Secret "database-\w+" \(prod\/kustomization\.yaml:3\)/);
    expect(text).toContain('In test: Not checked: Secret "database".');
  });
});

test('a hover on a value says why the name that it becomes got no finding', async () => {
  const hover = await hovering(chart('database'), 'values.yaml');
  await eventually(async () =>
    expect(await hover({ line: 0, character: 10 })).toContain('Not checked: Secret "database". No file declares it'),
  );
});
