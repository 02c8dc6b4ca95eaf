// Flux's and Argo CD's objects that a chart writes, with the real helm.
import { expect, test } from 'vitest';
import { application, helmRelease, kustomization, REPOSITORY, URL } from '../support/gitops';
import { startServer } from '../support/language-client';
import { brief, checkJson, leadline, project } from '../support/project';

const chart = (folder, values, template) => ({
  [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${folder.split('/').at(-1)}\nversion: 1.0.0\n`,
  [`${folder}/values.yaml`]: values,
  [`${folder}/templates/a.yaml`]: template,
});
const WEB = chart(
  'apps/web',
  'port: 80\n',
  `
    apiVersion: v1
    kind: Service
    metadata:
      name: web
    spec:
      ports:
        - port: {{ .Values.port }}
  `,
);
const writing = (source, name = 'web') => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ${name}
  namespace: argocd
spec:
  project: default
  destination:
    namespace: shop
    server: https://kubernetes.default.svc
  source:
    repoURL: ${URL}
${source.replace(/^/gm, '    ')}
`;
const BY_FILE = writing('path: apps/web\nhelm:\n  valueFiles:\n    - values-{{ .Values.name }}.yaml');
const environments = (template, prod) => ({
  ...REPOSITORY,
  ...WEB,
  ...chart('environments', 'name: ""\nweb: {}\n', template),
  'environments/values-prod.yaml': prod,
  '.leadline.yaml': 'helm: [{chart: environments, values: [environments/values-prod.yaml]}]\n',
});
const trouble = async (files, paths = ['.']) =>
  (await checkJson(project(files), paths)).filter(({ severity }) => severity !== 'info');
async function buildsIn(files) {
  const { stdout } = await leadline(['check', '--format', 'json', '--allow-incomplete', '.'], { cwd: project(files) });
  const { deployments, findings } = JSON.parse(stdout);
  expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
  return deployments;
}

test.for([['.'], ['apps/web/values-prod.yaml']])(
  'a values file that a written Application names: %s',
  async (paths) => {
    const files = { ...environments(BY_FILE, 'name: prod\n'), 'apps/web/values-prod.yaml': 'port: 70000\n' };
    expect(await trouble(files, paths)).toMatchObject([
      { file: 'apps/web/values-prod.yaml', line: 1, message: expect.stringContaining('In Application web') },
    ]);
  },
);

test.for([
  ['a parameter', 'parameters:\n    - name: port\n      value: {{ .Values.web.port | quote }}'],
  ['an object', 'valuesObject:\n    {{- toYaml .Values.web | nindent 8 }}'],
  ['a string', 'values: |\n    {{- toYaml .Values.web | nindent 8 }}'],
])('a value that is passed on as %s is marked where it was set', async ([, helm]) => {
  const files = environments(writing(`path: apps/web\nhelm:\n  ${helm}`), 'name: prod\nweb:\n  port: 70000\n');
  expect(brief(await trouble(files))).toEqual(['environments/values-prod.yaml:3 api/invalid-value']);
});

test('a path that a template computes is marked on its line, unless a blank went into it', async () => {
  expect(brief(await trouble(environments(BY_FILE, 'name: prod\n')))).toEqual([
    'environments/templates/a.yaml:16 gitops/missing-path',
  ]);
  expect(await trouble(environments(BY_FILE, 'web: {}\n'))).toEqual([]);
});

test('a value is followed through a HelmRelease, a Kustomization and an Application', async () => {
  const inner = kustomization('inner', './inner', { postBuild: { substitute: { PORT: 'ITS PORT' } } });
  const files = {
    ...REPOSITORY,
    ...WEB,
    'clusters/prod/all.yaml': helmRelease('all', './charts/all', { values: { port: '70000' } }),
    ...chart('charts/all', 'port: "80"\n', inner.replace('ITS PORT', '{{ .Values.port | quote }}')),
    'inner/more.yaml': helmRelease('more', './charts/more', { values: { port: '${PORT}' } }),
    ...chart(
      'charts/more',
      'port: 80\n',
      writing('path: apps/web\nhelm:\n  valuesObject:\n    port: {{ .Values.port }}'),
    ),
  };
  const [finding, ...others] = await trouble(files);
  expect(others).toEqual([]);
  const places = [finding, ...finding.related].map(({ file }) => file);
  expect(places).toContain('inner/more.yaml');
  expect(finding.message).toContain('(In Application web.)');
});

test('a chart that writes its own Application is rendered once more, and no further', async () => {
  const builds = await buildsIn({ ...REPOSITORY, ...chart('root', '', writing('path: root', 'root')) });
  expect(builds.map(({ name, state }) => `${name} ${state}`).sort()).toEqual([
    'Application root rendered',
    'root rendered',
  ]);
});

test.for([
  ['the same values', 'path: root', 'again and again', 4],
  ['other values', 'path: root\nhelm:\n  valuesObject: {from: "{{ .Release.Name }}"}', 'only 10 levels', 12],
])('a chart that writes ever new Applications of itself with %s is stopped', async ([, source, reason, count]) => {
  const builds = await buildsIn({
    ...REPOSITORY,
    'root.yaml': application('a', { path: 'root' }),
    ...chart('root', 'from: ""\n', `${writing(source, '{{ .Release.Name }}a')}# {{ .Values.from }}\n`),
  });
  expect(builds.filter(({ state }) => state !== 'rendered')).toMatchObject([
    { state: 'skipped', reason: expect.stringContaining(reason) },
  ]);
  expect(builds.length).toBeLessThanOrEqual(count);
});

test('in the editor, findings follow unsaved edits of the chart that writes the Application', async () => {
  const [prod, own] = ['environments/values-prod.yaml', 'apps/web/values-prod.yaml'];
  const template = `${BY_FILE}      valuesObject:\n        {{- toYaml .Values.web | nindent 8 }}\n`;
  const client = await startServer(project({ ...environments(template, 'name: prod\n'), [own]: 'port: 70000\n' }));
  await client.indexed();
  await client.open(own);
  await client.shows(own, 'api/invalid-value');
  await client.open(prod);
  await client.replace(prod, 'name: prod', 'name: prod\nweb:\n  port: 80000');
  await client.shows(own);
  await client.shows(prod, 'api/invalid-value');
  await client.replace(prod, '80000', '8080');
  await client.shows(prod);
});

test("a null in a subchart's defaults, which only some versions of helm let a loop see, is no fault", async () => {
  const template = `
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
    spec:
      containers:
        - name: web
          image: web:1
          env:
            {{- range $name, $key := .Values.keys }}
            - name: {{ $name }}
              valueFrom:
                secretKeyRef:
                  name: login
                  key: {{ $key }}
            {{- end }}
  `;
  const files = {
    ...REPOSITORY,
    'root.yaml': application('web', { path: 'web' }, { project: 'default' }),
    ...chart('web', 'inner: {keys: {USER: name}}\n', ''),
    ...chart('web/charts/inner', 'keys: {USER: user, SPARE: null}\n', template),
  };
  expect(await trouble(files)).toEqual([]);
});
