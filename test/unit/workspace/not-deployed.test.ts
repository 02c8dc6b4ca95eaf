import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Inputs } from '../../../server/src/analysis/inputs';
import { Workspace } from '../../../server/src/analysis/workspace';
import { fileUri } from '../../../server/src/model/uris';
import { configMap, object } from '../../support/manifests';
import { project } from '../../support/project';

const FAULTY = `${configMap('a', 'a: b')}\nimmutable: maybe\n`;
const chainsaw = (operation) =>
  object('chainsaw.kyverno.io/v1alpha1', 'Test', 't', `spec: {steps: [{try: [{${operation}}]}]}`);
const chart = (name) => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;
const filetree = (module) => `- ${module}: {src: a, dest: b}\n  with_filetree: ['templates/{{ part }}/']\n`;
const backstage = (url) =>
  object(
    'scaffolder.backstage.io/v1beta3',
    'Template',
    't',
    `spec: {steps: [{action: 'fetch:template', input: {url: ${url}}}]}`,
  );

async function loaded(files, ...paths) {
  const folder = project({ '.git/HEAD': '', 'healthy.yaml': configMap('healthy', 'a: b'), ...files });
  const workspace = new Workspace({
    onRuleError: (error) => {
      throw error;
    },
  });
  const inputs = new Inputs(paths.map((path) => join(folder, path)));
  await inputs.load(workspace, { show() {} });
  workspace.survey();
  const uriOf = (name) => fileUri(join(folder, name));
  return {
    workspace,
    uriOf,
    rulesIn: (name) => workspace.findings(uriOf(name)).map(({ rule }) => rule.id),
    reasonFor: (name) => inputs.leftOut.find(({ uris }) => uris.includes(uriOf(name)))?.reason,
  };
}

test.each([
  ['test', 't/in/a.yaml', { 't/chainsaw-test.yaml': chainsaw('apply: {file: in/a.yaml}') }],
  [
    'test',
    'e2e/a/00-up.yaml',
    { 'kuttl-test.yaml': 'apiVersion: kuttl.dev/v1beta1\nkind: TestSuite\ntestDirs: [e2e]\n' },
  ],
  ['test', 't/data/in/a.yaml', { 't/conftest.py': 'DATA = Path(__file__).parent / "data"\n' }],
  ['test', 't/in/a.yaml', { 't/test_a.py': 'os.path.join(os.path.dirname(__file__), "in", name)\n' }],
  ['test', 'testdata/a.yaml', { 'a_test.go': 'load("testdata/" + name)\n' }],
  ['test', 't/cases/a.yaml', { 't/a_test.go': 'filepath.Glob("cases/*.yaml")\n' }],
  ['test', 't/in/a.yaml', { 't/a.test.ts': "join(__dirname, 'in')\n" }],
  ['test', 't/in/a.yaml', { 't/a.bats': 'kubectl apply -f "$BATS_TEST_DIRNAME/in/a.yaml"\n' }],
  ['scaffold', 'new/templates/a.yaml', { 'new/Chart.yaml': chart('<CHARTNAME>') }],
  [
    'scaffold',
    'new/templates/a.yaml',
    { 'new/Chart.yaml': chart('new'), 'new/templates/_helpers.tpl': '{{ define "<CHARTNAME>.name" }}{{ end }}' },
  ],
  ['scaffold', '{{cookiecutter.name}}/a.yaml', { 'cookiecutter.json': '{"name": "a"}' }],
  ['scaffold', 'new/a.yaml', { 'makejinja.toml': '[makejinja]\ninputs = [\n  "./old", # it\'s gone\n  "./new",\n]\n' }],
  ['scaffold', 'new/a.yaml', { 'copier.yml': '_subdirectory: new\n' }],
  ['scaffold', 'new/skeleton/a.yaml', { 'new/template.yaml': backstage('./skeleton') }],
  ['scaffold', 'new/templates/web/a.yaml', { 'new/tasks/copy.yaml': filetree('template') }],
  ['commented-out', 'web/a.yaml', { 'web/kustomization.yaml': 'resources:\n# - a.yaml # not yet\n' }],
  ['commented-out', 'patches/a.yaml', { 'web/kustomization.yaml': '#patches:\r\n#- path: ../patches/a.yaml\r\n' }],
])('%s: %s is left out until it is named, with %j', async (reason, name, others) => {
  const files = { ...others, [name]: FAULTY };
  const whole = await loaded(files, '.');
  expect([whole.reasonFor(name), whole.rulesIn(name)]).toEqual([reason, []]);
  const named = await loaded(files, '.', name);
  expect([named.reasonFor(name), named.rulesIn(name)]).toEqual([undefined, ['api/wrong-type']]);
});

test.each([
  ['tests/fixtures/a.yaml', {}],
  ['testdata/a.yaml', {}],
  ['starters/a.yaml', { 'cookiecutter.json': '{"name": "a"}' }],
  ['deploy/a.yaml', { 't/chainsaw-test.yaml': chainsaw('apply: {file: ../deploy/a.yaml}') }],
  ['deploy/a.yaml', { 'chainsaw-test.yaml': chainsaw('apply: {file: deploy/a.yaml}') }],
  ['deploy/01-a.yaml', { 'kuttl-test.yaml': 'apiVersion: kuttl.dev/v1beta1\nkind: TestSuite\ntestDirs: [e2e]\n' }],
  ['deploy/a.yaml', { 'test_a.py': 'Path(__file__).parent / "deploy"\n' }],
  ['t/data/a.yaml', { 't/test_a.py': 'Path(__file__).parent.parent / "data"\nreply["data"]\n' }],
  ['t/data/a.yaml', { 't/test_a.py': 'os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")\n' }],
  ['p/yaml/a.yaml', { 'p/a_test.go': 'os.ReadDir("yaml")\n', 'p/a.go': '//go:embed yaml/*\n' }],
  ['new/templates/web/a.yaml', { 'new/tasks/copy.yaml': filetree('copy') }],
  ['new/a.yaml', { 'new/template.yaml': backstage('./') }],
  ['web/a.yaml', { 'web/kustomization.yaml': 'resources: []\n# - a.yaml is applied by hand\n' }],
  [
    'web/a.yaml',
    { 'web/kustomization.yaml': 'resources:\n# - a.yaml\n', 'kustomization.yaml': 'resources: [web/a.yaml]\n' },
  ],
  [
    't/a.yaml',
    { 't/chainsaw-test.yaml': chainsaw('apply: {file: a.yaml}'), 't/kustomization.yaml': 'resources: [a.yaml]\n' },
  ],
])('%s is checked, with %j', async (name, others) => {
  const { reasonFor, rulesIn } = await loaded({ ...others, [name]: FAULTY }, '.');
  expect([reasonFor(name), rulesIn(name)]).toEqual([undefined, ['api/wrong-type']]);
});

const OWNED = {
  't/conftest.py': 'Path(__file__).parent / "data"\n',
  't/data/a.yaml': FAULTY,
  't/data/web/Chart.yaml': chart('web'),
  't/data/web/values.yaml': 'a: 1\n',
};

test('to name a folder that holds nothing else is to ask for it', async () => {
  const { rulesIn, workspace } = await loaded(OWNED, 't/data');
  expect([rulesIn('t/data/a.yaml'), workspace.builds.all.length]).toEqual([['api/wrong-type'], 1]);
});

test("a test's chart is a build only while one of its files is open", async () => {
  const { workspace, uriOf } = await loaded(OWNED, '.');
  const builds = (buffer) => {
    workspace.view.setBuffer(uriOf('t/data/web/values.yaml'), buffer);
    workspace.survey();
    return [workspace.builds.all.length, workspace.files.has(uriOf('t/data/web/Chart.yaml'))];
  };
  expect([builds({ text: 'a: 1\n' }), builds(undefined)]).toEqual([
    [1, true],
    [0, false],
  ]);
});

test("a file with Chainsaw's expressions is the test's wherever it lies, and they are no fault", async () => {
  const files = {
    't/chainsaw-test.yaml': chainsaw('apply: {file: ../shared/a.yaml}'),
    'shared/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ($name)\nimmutable: maybe\n',
  };
  expect((await loaded(files, '.')).reasonFor('shared/a.yaml')).toBe('test');
  expect((await loaded(files, '.', 'shared/a.yaml')).rulesIn('shared/a.yaml')).toEqual(['api/wrong-type']);
});

const WIDGETS = object(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  'widgets.example.com',
  'spec:',
  '  group: example.com',
  '  scope: Namespaced',
  '  names: {kind: Widget, plural: widgets}',
  '  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}]',
);
const widget = (version) => object(`example.com/${version}`, 'Widget', version, 'size: large');
const WIDGET_USERS = { 'old.yaml': widget('v1beta1'), 'new.yaml': widget('v1'), 't/sample.yaml': widget('v1') };

test.each([
  ['beside its folder', { 't/one/chainsaw-test.yaml': chainsaw('apply: {file: ../in/crd.yaml}') }, []],
  ['in its folder', { 't/chainsaw-test.yaml': chainsaw('apply: {file: in/crd.yaml}') }, ['t/in/crd.yaml']],
])('a CRD that a test has %s defines nothing for other files', async (_, others, named) => {
  const { rulesIn } = await loaded({ ...WIDGET_USERS, ...others, 't/in/crd.yaml': WIDGETS }, '.', ...named);
  expect(Object.keys(WIDGET_USERS).map(rulesIn)).toEqual([[], [], ['api/wrong-type']]);
});

test.each([
  { 'e2e/chainsaw-test.yaml': chainsaw('apply: {file: ../t/in/crd.yaml}') },
  {
    't/one/chainsaw-test.yaml': chainsaw('apply: {file: ../in/crd.yaml}'),
    't/in/kustomization.yaml': 'resources: [crd.yaml]\n',
  },
])("a CRD that a test applies is still the repository's with %j", async (others) => {
  const { rulesIn } = await loaded({ ...WIDGET_USERS, ...others, 't/in/crd.yaml': WIDGETS }, '.');
  expect(['old.yaml', 'new.yaml'].map(rulesIn)).toEqual([['api/unknown-kind'], ['api/wrong-type']]);
});

const COMMENTED_FOLDER = {
  'apps/kustomization.yaml': 'resources:\n  # - ./web # not yet\n',
  'apps/web/kustomization.yaml': 'resources: [a.yaml]\n',
  'apps/web/a.yaml': FAULTY,
  'apps/web/more/kustomization.yaml': 'resources: [b.yaml]\n',
  'apps/web/more/b.yaml': FAULTY,
};

test('a folder that is commented out is no overlay of its own', async () => {
  const { workspace, reasonFor } = await loaded(COMMENTED_FOLDER, '.');
  expect(workspace.builds.all.map(({ label }) => label)).toEqual(['apps']);
  expect(Object.keys(COMMENTED_FOLDER).map(reasonFor)).toEqual([undefined, ...Array(4).fill('commented-out')]);
});

test.each([
  ['it is named', { 'apps/web/other.yaml': configMap('other', 'a: b') }, ['apps/web']],
  ['one of its files is named', {}, ['.', 'apps/web/a.yaml']],
  ['another overlay lists it', { 'prod/kustomization.yaml': 'resources: [../apps/web]\n' }, ['.']],
  ['the comment is no entry', { 'apps/kustomization.yaml': '# Teams:\n# - web\nresources: []\n' }, ['.']],
])('a folder that is commented out is built if %s', async (_, others, paths) => {
  const { workspace, uriOf } = await loaded({ ...COMMENTED_FOLDER, ...others }, ...paths);
  for (const name of ['apps/web/a.yaml', 'apps/web/more/b.yaml'])
    expect(workspace.builds.wantedFor([uriOf(name)]), name).toHaveLength(1);
});
