// What is decided before a renderer runs. test/cluster/render.test.ts runs the real ones.
import { expect, test } from 'vitest';
import { object, pod } from '../../../support/manifests';
import { brief, checkJson, project } from '../../../support/project';

const withoutRenderers = (files) => checkJson(project(files), [], { env: { PATH: '', Path: '' } });

test.each([
  ['transformers: [transformer.yaml]', '"https://git.example/a" is remote'],
  ['resources: [gitlab.com/team/base]', 'neither kustomize nor kubectl'],
  ['resources: [app@v1/pod.yaml]', 'neither kustomize nor kubectl'],
  ['secretGenerator: [{name: a, envs: [secret.env]}]', '"secret.env" is ignored by git'],
  ['resources: [../vendor/app/base]', 'submodule that is not checked out'],
  ['resources: ["${STAGE}.yaml"]', 'filled in by another tool'],
  ['resources: []', 'neither kustomize nor kubectl'],
])('%s is one info on the overlay', async (text, reason) => {
  const findings = await withoutRenderers({
    '.gitignore': '*.env',
    '.gitmodules': '[submodule "app"]\n\tpath = vendor/app',
    'base/kustomization.yaml': text,
    'base/app@v1/pod.yaml': pod(),
    'base/transformer.yaml': object('builtin', 'PatchTransformer', 'a', 'path: https://user:s3cret@git.example/a'),
    'prod/kustomization.yaml': 'resources: [../base]',
  });
  expect(findings).toMatchObject([
    {
      file: 'prod/kustomization.yaml',
      rule: 'manifest/render',
      severity: 'info',
      message: expect.stringContaining(reason),
    },
  ]);
});

test('with no renderer, patches and templates show only their literal faults', async () => {
  const incomplete = pod('dnsPolicy: None');
  const findings = await withoutRenderers({
    'app/kustomization.yaml': 'resources: [pod.yaml]\npatches:\n- path: more.yaml\n# - path: unused.yaml',
    'app/pod.yaml': incomplete,
    'app/more.yaml': pod('dnsConfig: {nameservers: [10.0.0.1, 10.0.0.2, 10.0.0.3, 10.0.0.4]}'),
    'app/unused.yaml': incomplete,
    'chart/Chart.yaml': 'name: chart',
    'chart/templates/pod.yaml': incomplete,
  });
  expect(brief(findings)).toEqual([
    'app/kustomization.yaml:1 manifest/render',
    'app/more.yaml:5 dns/too-many-nameservers',
    'chart/Chart.yaml:1 manifest/render',
  ]);
  expect(findings[1].fixes).not.toEqual([]);
});

test('a Component and a library chart are never rendered alone', async () => {
  expect(
    await withoutRenderers({ 'a/kustomization.yaml': 'kind: Component', 'b/Chart.yaml': 'type: library' }),
  ).toEqual([]);
});

test.each([
  'resources: [gone.yaml]',
  'resources: [app@v1/gone.yaml]',
  'components: [../gone]',
  'patches: [{path: gone.yaml}]',
  'configMapGenerator: [{name: a, files: [key=gone.conf]}]',
])('%s is an error on its line, once and with no renderer', async (text) => {
  const findings = await withoutRenderers({
    'base/kustomization.yaml': `namespace: shop\n${text}`,
    'dev/kustomization.yaml': 'resources: [../base]',
    'prod/kustomization.yaml': 'resources: [../base]',
  });
  expect(brief(findings)).toEqual(['base/kustomization.yaml:2 manifest/build']);
  expect(findings[0].message).toMatch(/gone.*does not exist/);
});

test('a patch that is not listed yet gets no false errors, whatever its name', async () => {
  const claim = (name) => object('v1', 'PersistentVolumeClaim', name, 'spec: {storageClassName: fast}');
  const findings = await withoutRenderers({
    'app/kustomization.yaml': 'resources: [pod.yaml]',
    'app/pod.yaml': pod(),
    'app/dns/none.yaml': pod('dnsPolicy: None'),
    'app/faster.yaml': claim('data'),
    'app/other/claim.yaml': claim('other'),
  });
  expect(new Set(findings.map(({ file }) => file))).toEqual(
    new Set(['app/kustomization.yaml', 'app/other/claim.yaml']),
  );
});

test("Flux's Kustomization in a file of that name is no overlay", async () => {
  const flux = object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'apps', 'spec: {path: ./apps}');
  expect(await withoutRenderers({ 'kustomization.yaml': flux })).toEqual([]);
});
