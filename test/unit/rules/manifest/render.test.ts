// What is decided before a renderer runs. test/cluster/render.test.ts runs the real ones.
import { expect, test } from 'vitest';
import { object, pod } from '../../../support/manifests';
import { brief, checkJson, project } from '../../../support/project';

const withoutRenderers = (files) => checkJson(project(files), [], { env: { PATH: '', Path: '' } });

test.each([
  ['resources: [https://user:s3cret@git.example/base]', '"https://git.example/base" is remote'],
  ['Resources: [git@git.example:team/base]', 'is remote'],
  ['bases: [github.com/team/base]', 'is remote'],
  ['patches: [{path: "https://git.example/patch.yaml"}]', 'is remote'],
  ['configMapGenerator: [{name: a, files: ["key=https://git.example/a"]}]', 'is remote'],
  ['transformers: [transformer.yaml]', 'names a URL'],
  ['helmCharts: [{name: a}]', '--enable-helm'],
  ['resources: [gone.yaml]', '"gone.yaml" does not exist'],
  ['resources: []', 'neither kustomize nor kubectl'],
])('%s is one info on the overlay', async (text, reason) => {
  const findings = await withoutRenderers({
    'base/kustomization.yaml': text,
    'base/transformer.yaml': object('builtin', 'PatchTransformer', 'a', 'path: https://git.example/a'),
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
    'app/kustomization.yaml': 'resources: [pod.yaml]\npatches: [{path: more.yaml}]',
    'app/pod.yaml': incomplete,
    'app/more.yaml': pod('dnsConfig: {nameservers: [10.0.0.1, 10.0.0.2, 10.0.0.3, 10.0.0.4]}'),
    'app/unused-patch.yaml': incomplete,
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
