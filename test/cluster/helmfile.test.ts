// With the real helmfile and helm.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { brief, checkJson, leadline, project, run } from '../support/project';
import { fromYaml } from './support/differential';

const CHART = {
  'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'charts/web/values.yaml': 'port: 80\ntier: a\n',
  'charts/web/templates/a.yaml': `
    apiVersion: v1
    kind: Service
    metadata:
      name: {{ .Release.Name }}-{{ .Values.tier }}
      namespace: {{ .Release.Namespace }}
    spec:
      ports:
        - port: {{ .Values.port }}
  `,
};
const HELMFILE = `
  environments:
    prod:
      values: [{team: shop, more: {enabled: false}}]
  ---
  templates:
    usual:
      chart: ./charts/web
      namespace: '{{ .Values.team }}'
      values: ['values/{{ .Release.Name }}-{{ .Environment.Name }}.yaml']
  releases:
    - name: web
      inherit: [{template: usual}]
      set: [{name: tier, value: 1234567}]
    - name: more
      chart: ./charts/web
      condition: more.enabled
      values: [{port: 90000}]
`;
const repository = (port) => ({ ...CHART, 'helmfile.yaml': HELMFILE, 'values/web-prod.yaml': `port: ${port}\n` });

test('a wrong value is marked in the values file of its environment', async () => {
  expect(brief(await checkJson(project(repository(70000)), ['.']))).toEqual([
    'values/web-prod.yaml:1 api/invalid-value',
  ]);
});

test('the objects are those of helmfile template', async () => {
  const cwd = project(repository(8080));
  const real = await run('helmfile', ['--environment=prod', 'template', '--skip-deps'], { cwd });
  const objectsIn = ({ stdout }) => fromYaml(stdout).filter(Boolean);
  expect(objectsIn(real)).toHaveLength(1);
  expect(objectsIn(await leadline(['render', '.'], { cwd }))).toEqual(objectsIn(real));
});

const release = (more) => `releases:\n  - {name: web, chart: ./charts/web, ${more}}\n`;

test.for([
  ['it has hooks', release('hooks: [{events: [prepare], command: touch, args: [ran]}]')],
  ['it has secrets', release('secrets: [secrets.yaml]')],
  ['it has helmBinary', `helmBinary: touch\n${release('')}`],
  ['could run a program', release(`namespace: '{{ exec "touch" (list "ran") }}'`)],
  ['it is not plain YAML', `{{ exec "touch" (list "ran") }}\n${release('')}`],
  ['secrets backend', release('values: [{tier: "ref+echo://b"}]')],
])('a helmfile is skipped if %s', async ([reason, text]) => {
  const folder = project({ ...CHART, 'helmfile.yaml': text });
  expect(await checkJson(folder, ['.'])).toMatchObject([
    { file: 'helmfile.yaml', rule: 'manifest/render', message: expect.stringContaining(reason) },
  ]);
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

const TEMPLATE = `
  environments:
    prod:
      values: ['env/{{ .Environment.Name }}.yaml']
  ---
  releases:
    - name: web
      chart: ./charts/web
      namespace: {{ .Values.team }}
      values:
        - values/{{\`{{ .Release.Name }}\`}}-{{ .Environment.Name }}.yaml
        - tier: "t{{ .StateValues.tier }}"
`;
const templated = (port, text = TEMPLATE) => ({
  ...CHART,
  'helmfile.yaml.gotmpl': text,
  'env/prod.yaml': 'team: shop\ntier: 2\n',
  'values/web-prod.yaml': `port: ${port}\n`,
});

test('a template of lookups gives the objects of helmfile template, and its wrong value is marked', async () => {
  const cwd = project(templated(70000));
  const real = await run('helmfile', ['--environment=prod', 'template', '--skip-deps'], { cwd });
  const objectsIn = ({ stdout }) => fromYaml(stdout).filter(Boolean);
  expect(objectsIn(real)).toMatchObject([{ metadata: { name: 'web-t2', namespace: 'shop' } }]);
  expect(objectsIn(await leadline(['render', '.'], { cwd }))).toEqual(objectsIn(real));
  expect(brief(await checkJson(cwd, ['.']))).toEqual(['values/web-prod.yaml:1 api/invalid-value']);
});

test.for([
  ['it is not plain YAML', '{{ exec "touch" (list "ran") }}'],
  ['could run a program', `'{{\`{{ exec "touch" (list "ran") }}\`}}'`],
  ['has no plain value', '{{ .Values.absent }}'],
])('a template is skipped, with what to do, if %s', async ([reason, action]) => {
  const folder = project(templated(80, TEMPLATE.replace('{{ .Values.team }}', action)));
  const { stdout, stderr } = await leadline(['check', '.'], { cwd: folder });
  expect(stdout + stderr).toMatch(new RegExp(`Did not render 1 build .*${reason}[^]*pipe the output`));
  expect(existsSync(join(folder, 'ran'))).toBe(false);
});

test.for([
  ['field value not found in type state.ReleaseSpec', release('value: [{port: 80}]')],
  ['"./charts/wbe" does not exist', release('').replace('charts/web', 'charts/wbe')],
])('it is an error that %s', async ([words, text]) => {
  const cwd = project({ ...CHART, 'helmfile.yaml': text });
  expect((await run('helmfile', ['template', '--skip-deps'], { cwd })).status).toBe(1);
  expect(await checkJson(cwd, ['.'])).toMatchObject([
    { file: 'helmfile.yaml', line: 2, rule: 'manifest/build', message: expect.stringContaining(words) },
  ]);
});
