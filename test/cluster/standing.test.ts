// Where the findings of renders stand, with the real kustomize and helm.
import { describe, expect, test } from 'vitest';
import { FAULTS } from '../support/cases';
import { application, configMap, expectCured, kustomization, saying, triedFindings } from '../support/gitops';
import { eventually, startServer } from '../support/language-client';
import { budget, deployment, docs, object, pod } from '../support/manifests';
import { brief, checkJson, leadline, project, writeFiles } from '../support/project';

const BLOCKS = 'availability/budget-blocks-drain';
const filesOf = (wanted) => FAULTS.find(({ name }) => name === wanted).files;
const chart = (template, values = 'on: false\n') => ({
  'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'chart/values.yaml': values,
  'chart/templates/app.yaml': template,
});
const overlays = (needed, counts, comment = '') => ({
  'base/kustomization.yaml': 'resources: [app.yaml]\n',
  'base/app.yaml': comment + docs(budget('web', `minAvailable: ${needed}`), deployment('web', ['replicas: 5'])),
  ...Object.fromEntries(
    Object.entries(counts).map(([name, count]) => [
      `${name}/kustomization.yaml`,
      `resources: [../base]\nnamePrefix: ${name}-\nreplicas: [{name: web, count: ${count}}]\n`,
    ]),
  ),
});

async function editor(folder, ...names) {
  const client = await startServer(folder);
  await client.indexed();
  for (const name of names) await client.open(name);
  return client;
}

describe('the render is the truth', () => {
  test.for([
    ['an if', ['{{- if .Values.enabled }}', 'dnsPolcy: Default', '{{- end }}']],
    ['an else', ['{{- if not .Values.enabled }}', '{{- else }}', 'dnsPolcy: Default', '{{- end }}']],
    ['an else if', ['{{- if not .Values.a }}', '{{- else if .Values.b }}', 'dnsPolcy: Default', '{{- end }}']],
    ['a with', ['{{- with .Values.dns }}', 'dnsPolcy: {{ .policy }}', '{{- end }}']],
    ['a range', ['{{- range $at, $each := .Values.list }}', 'dnsPolcy: Default', '{{- end }}']],
  ])('a fault in %s that is off is found by switching it on', async ([, lines]) => {
    expect(await triedFindings(chart(pod(...lines)))).toMatchObject([{ rule: 'api/unknown-field', text: 'dnsPolcy' }]);
  });

  test('a branch that is right once it is on, or that is for another Kubernetes, is quiet', async () => {
    const { 'templates/d.yaml': template, 'templates/_h.tpl': helper } = filesOf('ok-helper-opens-the-map');
    const files = {
      ...chart(`{{- if .Values.enabled }}\n${template}{{- end }}\n`),
      'chart/templates/_h.tpl': helper,
      'chart/templates/old.yaml': `{{- if semverCompare "<1.16-0" .Capabilities.KubeVersion.Version }}\n${pod('oldField: 1')}{{- end }}\n`,
    };
    expect(await triedFindings(files)).toEqual([]);
  });

  test('a misspelt key stands in the template once, though its value is from the values', async () => {
    const found = await triedFindings(chart(pod('dnsPolcy: {{ .Values.policy }}'), 'policy: Default\n'));
    expect(found).toMatchObject([{ file: 'chart/templates/app.yaml', text: 'dnsPolcy' }]);
  });

  test('a template that .helmignore names is not judged', async () => {
    const files = chart(pod('dnsPolcy: Default'));
    expect(await triedFindings(files)).toHaveLength(1);
    expect(await triedFindings({ ...files, 'chart/.helmignore': 'templates/app.yaml\n' })).toEqual([]);
  });

  test.for([
    ['ok-helper-opens-the-map', 'templates/d.yaml', 'open'],
    ['ok-helper-opens-the-map', 'templates/d.yaml', 'closed'],
    ['ok-kustomize-quotes-annotations', 'ns.yaml', 'open'],
    ['ok-kustomize-quotes-annotations', 'ns.yaml', 'closed'],
  ])('in the editor, %s never shows a finding on %s while it is %s', async ([fault, name, state]) => {
    const files = filesOf(fault);
    // A real fault in the same file shows when the render has had its say.
    const client = await startServer(project({ ...files, [name]: docs(files[name], pod('dnsPolcy: Default')) }));
    if (state === 'open') await client.open(name);
    await client.shows(name, 'api/unknown-field');
    const all = client.publications(name).flatMap(({ diagnostics }) => diagnostics);
    expect(all.filter(({ message }) => !message.includes('dnsPolcy'))).toEqual([]);
  });
});

describe('a finding is never dropped for where it lands', () => {
  const faulty = {
    'base/kustomization.yaml': 'resources: [app.yaml]\n',
    'base/app.yaml': pod('dnsPolicy: None'),
    'prod/kustomization.yaml': 'resources: [../base, more.yaml]\n',
    'prod/more.yaml': object('v1', 'ConfigMap', 'more'),
  };

  test("naming one of an overlay's files reports its base", async () => {
    expect(brief(await checkJson(project(faulty), ['prod/more.yaml']))).toEqual([saying('base/app.yaml')]);
  });

  test('so does the editor, when only the overlay is opened', async () => {
    const client = await editor(`${project(faulty)}/prod`, 'more.yaml');
    await client.shows('../base/app.yaml', 'dns/invalid-pod-config');
  });

  const declared = {
    ...chart(pod('dnsPolicy: {{ lower .Values.policy }}', 'restartPolicy: {{ .Values.restart }}')),
    'app.yaml': application('web', { path: 'chart', helm: { valuesObject: { policy: 'None', restart: 'Seldom' } } }),
  };

  test('one in an ignored chart stands on its declaration', async () => {
    expect(await triedFindings({ ...declared, '.leadline.yaml': 'ignore: [chart/]\n' })).toMatchObject([
      { file: 'app.yaml', text: 'web', message: saying('of chart/templates/app.yaml.') },
      { file: 'app.yaml', text: 'Seldom' },
    ]);
  });

  test('one in a chart that git ignores stands in the template', async () => {
    const found = await triedFindings({ ...declared, '.gitignore': 'chart/\n' });
    expect(found.map(({ file }) => file).sort()).toEqual(['app.yaml', 'chart/templates/app.yaml']);
  });
});

describe('a shared line', () => {
  test("an overlay's replicas that break a shared budget are marked, and mended, in the overlay", () =>
    expectCured(
      overlays(2, { dev: 2, prod: 4 }),
      { file: 'dev/kustomization.yaml', text: '2', related: ['base/app.yaml 2'], fixes: { 0: 'Run 3 replicas' } },
      triedFindings,
    ));

  test('a fault that all overlays have stays on it, with the numbers of each', async () => {
    expect(await triedFindings(overlays(3, { a: 1, b: 2, c: 2 }))).toMatchObject([
      { file: 'base/app.yaml', message: expect.stringMatching(/runs 1 pod.*\(In a\.\)/) },
      { file: 'base/app.yaml', message: expect.stringMatching(/runs 2 pods.*\(In b; also in c\.\)/) },
    ]);
  });

  test('a comment on it still suppresses the finding', async () => {
    expect(await triedFindings(overlays(2, { dev: 2, prod: 4 }, `# leadline-ignore-file ${BLOCKS}\n`))).toEqual([]);
  });

  test('a baseline that has the finding there still knows it', async () => {
    const entry = {
      file: 'base/app.yaml',
      rule: BLOCKS,
      object: 'PodDisruptionBudget/web',
      field: 'spec.minAvailable',
    };
    const findings = [{ ...entry, deployment: 'dev/kustomization.yaml' }];
    const cwd = project(overlays(2, { dev: 2, prod: 4 }));
    writeFiles(cwd, { '.leadline-baseline.json': JSON.stringify({ format: 1, findings }) });
    await leadline(['check', 'base', '--update-baseline'], { cwd });
    expect(await checkJson(cwd)).toMatchObject([{ file: 'dev/kustomization.yaml', known: true }]);
  });

  test('in the editor, the finding follows the overlays as they change', async () => {
    const client = await editor(project(overlays(2, { dev: 2, prod: 4 })), 'base/app.yaml', 'prod/kustomization.yaml');
    await client.shows('dev/kustomization.yaml', BLOCKS);
    await client.replace('prod/kustomization.yaml', 'count: 4', 'count: 2');
    await client.shows('base/app.yaml', BLOCKS);
    await eventually(() => expect(client.publications('dev/kustomization.yaml').at(-1).diagnostics).toEqual([]));
  });
});

describe("one cluster's variable", () => {
  const [APPS, VARS] = ['apps', 'vars'].map((name) => `clusters/production/${name}.yaml`);
  const fleet = (file, from, to) => {
    const files = { ...filesOf('variable-set-wrongly-in-one-cluster') };
    files[APPS] = files[APPS].replace('50Gi', '5Gi');
    return { ...files, [file]: files[file].replace(from, to) };
  };

  test.for([
    [APPS, '5Gi', '50Gi'],
    [VARS, 'Always', 'always'],
    [APPS, 'CACHE_SIZE', 'CACHE_SIEZ'],
    [VARS, 'PULL_POLICY', 'PULL_POLCY'],
  ])('in %s, %s as %s is marked and mended there', async ([file, from, text]) => {
    const files = fleet(file, from, text);
    const fixed = await expectCured(
      files,
      { file, text, message: expect.not.stringContaining(`mean ${text}`) },
      triedFindings,
    );
    expect(Object.keys(files).filter((name) => fixed[name] !== files[name])).toEqual([file]);
  });
});

test('a misspelt key of a ConfigMap is the slip where the right name is used twice', () =>
  expectCured(
    {
      'clusters/prod/web.yaml': kustomization('web', './web', {
        postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'vars' }] },
      }),
      'clusters/prod/sync.yaml': kustomization('flux-system', './clusters/prod'),
      'clusters/prod/vars.yaml': configMap('vars', { DOMIAN: 'example.test' }, 'flux-system'),
      'web/settings.yaml': configMap('settings', { name: '${DOMAIN}', url: 'https://${DOMAIN}' }),
    },
    { file: 'clusters/prod/vars.yaml', text: 'DOMIAN', fixes: ['Rename to DOMAIN'] },
    triedFindings,
  ));

test.for([
  ['image.tga', 'image.tag'],
  ['imgae.tag', 'image.tag'],
])('the misspelt parameter %s is marked on its name', async ([name, meant]) => {
  const fixed = await expectCured(
    {
      ...chart(object('v1', 'ConfigMap', 'web', 'data: {tag: {{ quote .Values.image.tag }} }'), 'image: {tag: a}\n'),
      'app.yaml': application('web', { path: 'chart', helm: { parameters: [{ name, value: 'b' }] } }),
    },
    { file: 'app.yaml', text: name },
    triedFindings,
  );
  expect(fixed['app.yaml']).toContain(`name: ${meant}`);
});
