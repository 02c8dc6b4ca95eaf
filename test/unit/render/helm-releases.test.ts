import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfiguration } from '../../../server/src/config/configuration-file';
import { walk, load } from '../../../server/src/files/disk';
import { FileView } from '../../../server/src/files/file-view';
import { fileUri, folderOf } from '../../../server/src/model/uris';
import { Builds } from '../../../server/src/render/builds';
import { flagsFor } from '../../../server/src/render/helm/parameters';
import { application, REPOSITORY } from '../../support/gitops';
import { configMap, docs } from '../../support/manifests';
import { project } from '../../support/project';

const chart = (name, values) => ({
  [`charts/${name}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0`,
  [`charts/${name}/values.yaml`]: values,
});
const CHARTS = { ...chart('web', 'replicas: 1\ningress: {}'), ...chart('db', 'replicas: 1\nstorage: {}') };

function survey(files, ...named) {
  const folder = project({ ...CHARTS, ...files });
  const uriOf = (path) => fileUri(join(folder, path));
  const view = new FileView();
  view.roots = [fileUri(folder)];
  const builds = new Builds(view, {});
  for (const path of walk(view, folder)) load(view, path);
  for (const path of named) view.setAskedFor(uriOf(path), true);
  for (const uri of view.uris) builds.fileChanged(uri);
  builds.survey();
  return { folder, uriOf, view, reading: (path) => builds.reading(uriOf(path)) };
}

test.each([
  ['charts/web/values-prod.yaml', 'other: 1'],
  ['charts/web/values-prod.yaml', 'ingress: {half'],
  ['charts/web/values.prod.yml', ''],
  ['charts/web/prod.values.yaml', 'kind: Deployment'],
  ['charts/web/ci/tls-values.yaml', 'other: 1'],
  ['charts/web/ci/tls.yaml', 'replicas: 2'],
  ['charts/web/values/eu/prod.yaml', 'other: 1'],
])('%s with %j is a release unasked', (path, text) => {
  expect(survey({ [path]: text }).reading(path)).toMatchObject([
    { label: `charts/web with ${path}`, onlyFor: undefined },
  ]);
});

const PROD = 'charts/web/values-prod.yaml';

test.each([
  ['.leadline.yaml lists the chart', { '.leadline.yaml': 'helm: [{chart: charts/web}]' }],
  ['Argo CD deploys the chart', { ...REPOSITORY, 'web.yaml': application('web', { path: 'charts/web' }) }],
  ['SOPS has encrypted it', { [PROD]: 'replicas: ENC[a]\nsops: {mac: a}' }],
  ['git ignores it', { '.git/HEAD': '', '.gitignore': 'values-prod.yaml' }],
])('a values file waits to be named if %s', (_, others) => {
  const files = { [PROD]: 'replicas: 2', ...others };
  expect(survey(files).reading(PROD)).toEqual([]);
  const { reading, uriOf } = survey(files, PROD);
  expect(reading(PROD)).toMatchObject([{ onlyFor: [uriOf(PROD)] }]);
});

test.each([
  ['{chart: charts/web, values: [all.yaml, "envs/*.yaml"]}', ['all.yaml, envs/eu.yaml', 'all.yaml, envs/us.yaml']],
  ['{chart: "charts/*", values: ["charts/*/own-*.yaml"]}', ['charts/web/own-a.yaml']],
  ['{chart: charts/web, values: ["[a].yaml"]}', ['[a].yaml']],
  ['{chart: charts/web, values: ["none/*.yaml"]}', ['none/*.yaml']],
  [
    '{chart: charts/web, parameters: {a.b: 1}}, {chart: charts/web, parameters: {a.b: 2}}',
    ['--set a.b', '--set a.b (2)'],
  ],
])('%s makes the releases with %j', (entries, given) => {
  const names = ['all', 'a', '[a]', 'envs/eu', 'envs/us', 'envs/old/eu', 'charts/web/own-a', 'charts/db/own-b'];
  const files = Object.fromEntries(names.map((name) => [`${name}.yaml`, 'other: 1']));
  const builds = survey({ ...files, '.leadline.yaml': `helm: [${entries}]` }).reading('charts/web/Chart.yaml');
  expect(builds.map(({ label }) => label)).toEqual(given.map((each) => `charts/web with ${each}`));
});

test('parameters reach helm as they are written', () => {
  const { configuration, mistakes } = readConfiguration(
    'helm: [{chart: a, parameters: {tag: 1.10, "on": true, text: "a,b", list: "{a,b}", gone: null, image: {tag: a}}}]',
  );
  expect(flagsFor(configuration.helm[0].parameters)).toEqual(
    ['tag=1.10', 'on=true', 'text=a\\,b', 'list={a,b}', 'gone=null'].map((each) => `--set=${each}`),
  );
  expect(mistakes).toMatchObject([{ code: 'notAParameter' }]);
});

test.each([
  ['charts/web/prod.yaml', 'replicas: 2'],
  ['charts/prod.yaml', 'replicas: 2\ningress: {enabled: true}'],
  ['values-prod.yaml', 'replicas: 2\ningress: {enabled: true}\nother: 1'],
  ['deploy/environments/prod/web.yaml', 'global: {a: b}\ningress: {enabled: true}'],
])('%s with %j is a release while it is in hand', (path, text) => {
  const { folder, uriOf, reading } = survey({ [path]: text }, path);
  expect(reading(path)).toMatchObject([
    {
      label: `charts/web with ${path}`,
      onlyFor: [uriOf(path)],
      unconfigured: { chart: join(folder, 'charts/web'), values: [join(folder, path)] },
    },
  ]);
});

test.each([
  ['charts/web/values.yaml', 'replicas: 2'],
  ['charts/web/values-prod.yaml', configMap('a')],
  ['charts/web/templates/values-map.yaml', 'replicas: 2'],
  ['charts/web/files/values.yaml', 'replicas: 2'],
  ['charts/web/tests/values_test.yaml', 'suite: a'],
  ['charts/web/ci/ct.yaml', 'chart-dirs: [charts]'],
  ['charts/web/values.schema.yaml', 'type: object'],
  ['environments/prod.yaml', 'replicas: 2'],
  ['environments/prod.yaml', 'ingress: {}\nhosts: all'],
  ['environments/prod.yaml', 'ingress: true'],
  ['docs/examples/a.yaml', 'ingress: {}'],
  ['compose.yaml', 'storage: {}'],
])('%s with %j makes no release', (path, text) => {
  const { reading } = survey({ [path]: text }, path);
  expect(reading(path).filter(({ unconfigured }) => unconfigured)).toEqual([]);
});

test('a configured values file is read by its own release alone', () => {
  const files = {
    'charts/web/a.yaml': 'replicas: 2',
    '.leadline.yaml': 'helm: [{chart: charts/web, values: [charts/web/a.yaml]}, {chart: charts/web}]',
  };
  const [release, ...others] = survey(files, 'charts/web/a.yaml').reading('charts/web/a.yaml');
  expect([release.label, release.onlyFor, others]).toEqual(['charts/web with charts/web/a.yaml', undefined, []]);
});

test('the members are the objects whose names are literal', () => {
  const { view, reading } = survey({
    'charts/web/templates/maps/all.yaml': docs(configMap('settings'), configMap('"{{ .Release.Name }}-more"')),
    'charts/web/templates/tests/hook.yaml': configMap('probe'),
  });
  const members = reading('charts/web/Chart.yaml')[0].members(view.snapshot());
  expect(members.map(({ identity }) => identity.name)).toEqual(['settings']);
});

test('a file that .helmignore names is not read, and gives no member', () => {
  const { view, reading } = survey({
    'charts/web/.helmignore': '# drafts\r\nexamples/\r\n*.draft.yaml\r\n',
    'charts/web/examples/a.yaml': configMap('a'),
    'charts/web/templates/b.draft.yaml': configMap('b'),
  });
  expect([...reading('charts/web/examples/a.yaml'), ...reading('charts/web/templates/b.draft.yaml')]).toEqual([]);
  expect(reading('charts/web/.helmignore')[0].members(view.snapshot())).toEqual([]);
});

test('chart.yaml makes no chart, though a disk that ignores case gives it as Chart.yaml', () => {
  const text = 'apiVersion: v2\nname: a\nversion: 1.0.0';
  const entry = fileUri(join(project({ 'chart.yaml': text }), 'Chart.yaml'));
  const view = new FileView();
  view.roots = [folderOf(entry)];
  view.setDisk(entry, { text });
  const builds = new Builds(view, {});
  builds.fileChanged(entry);
  builds.survey();
  expect(builds.all).toEqual([]);
});
