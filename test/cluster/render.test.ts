// With the real kustomize and helm.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CASES, expectCase, INCIDENTS } from '../support/cases';
import { eventually, startServer } from '../support/language-client';
import { budget, claim, deployment, docs, object, pod, proxyConfig, storageClass, volume } from '../support/manifests';
import { brief, checkJson, project, run, writeFiles } from '../support/project';

const BLOCKS = 'availability/budget-blocks-drain';
const FOUR = 'dnsConfig: {nameservers: [10.0.0.1, 10.0.0.2, 10.0.0.3, 10.0.0.4]}';
const patch = (kind, name, ...lines) => object(kind === 'Deployment' ? 'apps/v1' : 'v1', kind, name, ...lines);
const overlay = (...lines) => ['resources: [../base]', ...lines].join('\n');
const base = (...documents) => ({
  'base/kustomization.yaml': 'resources: [app.yaml]',
  'base/app.yaml': docs(...documents),
});

test.for([...CASES, ...INCIDENTS].filter(({ needsTools }) => needsTools))('$name', expectCase);

describe('kustomize', () => {
  test('--fix takes a repeated nameserver out of a base once, and keeps values as written', async () => {
    const app = (servers, options) => pod(`dnsConfig: {nameservers: [${servers}], options: [${options}]}`);
    const folder = project({
      ...base(app('10.0.0.1, 10.0.0.1', '{name: ndots, value: 010}, "edns0 rotate"')),
      'prod/kustomization.yaml': overlay(),
    });
    await checkJson(folder, ['--fix']);
    expect(readFileSync(join(folder, 'base/app.yaml'), 'utf8')).toBe(
      app('10.0.0.1', '{name: ndots, value: "010"}, {name: "edns0"}, {name: rotate}'),
    );
  });

  test('a base is judged through its overlays, which may complete it or replace a placeholder', async () => {
    const files = {
      ...base(pod('dnsPolicy: None'), claim('data', 'resources: {requests: {storage: SIZE}}')),
      'prod/kustomization.yaml': overlay('patches: [{path: more.yaml}]'),
      'prod/more.yaml': docs(
        patch('Pod', 'main', 'spec: {dnsConfig: {nameservers: [10.0.0.1]}}'),
        patch('PersistentVolumeClaim', 'data', 'spec: {resources: {requests: {storage: 1Gi}}}'),
      ),
    };
    expect(await checkJson(project(files))).toEqual([]);
  });

  test('a fault of the base appears once, naming the overlays that have it', async () => {
    const files = {
      ...base(budget('web', 'minAvailable: 1'), deployment('web', ['replicas: 1'])),
      'dev/kustomization.yaml': overlay('namePrefix: dev-'),
      'test/kustomization.yaml': overlay('nameSuffix: -test'),
      'prod/kustomization.yaml': overlay('replicas: [{name: web, count: 3}]'),
    };
    expect(await checkJson(project(files))).toMatchObject([
      {
        file: 'base/app.yaml',
        line: 5,
        rule: BLOCKS,
        message: expect.stringContaining('(In dev; also in test.)'),
        fixes: [{ title: 'Run 2 replicas' }],
      },
    ]);
  });

  test.each([
    ['a patch file', 'patches: [{path: more.yaml}]', 'prod/more.yaml:4'],
    [
      'an inline patch',
      `patches:\n- patch: |\n${patch('Pod', 'main', 'spec: {dnsPolicy: clusterfirst}').replace(/^(?=.)/gm, '    ')}`,
      'prod/kustomization.yaml:8',
    ],
  ])('a fault in %s lands there, once, and --fix mends it', async (_title, patches, place) => {
    const folder = project({
      ...base(pod('dnsPolicy: Default')),
      'prod/kustomization.yaml': overlay('namePrefix: prod-', patches),
      ...(place.includes('more') && { 'prod/more.yaml': patch('Pod', 'main', 'spec: {dnsPolicy: clusterfirst}') }),
    });
    expect(brief(await checkJson(folder))).toEqual([`${place} dns/invalid-pod-config`]);
    await checkJson(folder, ['--fix']);
    expect((await run('kustomize', ['build', 'prod'], { cwd: folder })).stdout).toContain('dnsPolicy: ClusterFirst');
  });

  test('a fault in a JSON patch lands there, and its fix is only offered, since any text may stand in a value', async () => {
    const patches =
      'patches:\n- target: {kind: Pod}\n  patch: |\n    - {op: add, path: /spec/dnsPolicy, value: default}';
    const folder = project({ ...base(pod()), 'prod/kustomization.yaml': overlay(patches) });
    expect(await checkJson(folder)).toMatchObject([
      { file: 'prod/kustomization.yaml', line: 5, fixes: [{ title: 'Change to "Default"', safe: false }] },
    ]);
  });

  test("an overlay sees the plain files' volumes, and naming it reports its base", async () => {
    const folder = project({
      ...base(claim('data', 'volumeName: disk', 'storageClassName: fast')),
      'prod/kustomization.yaml': overlay('labels: [{pairs: {a: b}}]'),
      'disks/all.yaml': docs(volume('disk'), storageClass('fast')),
    });
    expect(await checkJson(folder, ['prod', 'disks'])).toMatchObject([
      {
        file: 'base/app.yaml',
        line: 6,
        rule: 'storage/class-mismatch',
        related: [{ file: 'disks/all.yaml' }],
        fixes: [{}, {}],
      },
    ]);
  });

  test('a misspelt reference to a generated ConfigMap is told through prefix and hash', async () => {
    const reading = (name) => pod(`volumes: [{name: a, configMap: {name: ${name}}}]`);
    const files = {
      'kustomization.yaml':
        'namePrefix: prod-\nresources: [pod.yaml]\nconfigMapGenerator: [{name: settings, literals: [a=b]}]',
    };
    expect(await checkJson(project({ ...files, 'pod.yaml': reading('settings') }))).toEqual([]);
    expect(await checkJson(project({ ...files, 'pod.yaml': reading('setings') }))).toMatchObject([
      { file: 'pod.yaml', fixes: [{ title: 'Change to "settings"' }] },
    ]);
  });

  test("a fault in a generator's file appears only in that file", async () => {
    const files = {
      'kustomization.yaml': 'configMapGenerator: [{name: kube-proxy, files: [config.conf]}]',
      'config.conf': proxyConfig('nodePortAddresses: 10.0.0.0/8'),
    };
    expect(brief(await checkJson(project(files)))).toEqual(['config.conf:3 proxy/node-port-addresses']);
  });

  test('in the editor, typing shows literal faults at once and saving renders again', async () => {
    const folder = project({
      ...base(budget('web', 'minAvailable: 1'), deployment('web', ['replicas: 3'])),
      'prod/kustomization.yaml': overlay('patches: [{path: more.yaml}]'),
      'prod/more.yaml': patch('Deployment', 'web', 'spec:', '  replicas: 1'),
    });
    const client = await startServer(folder);
    await client.open('prod/more.yaml');
    expect((await client.shows('prod/more.yaml', BLOCKS))[0].relatedInformation[0].location.uri).toBe(
      client.uriOf('base/app.yaml'),
    );

    await client.replace('prod/more.yaml', 'replicas: 1', `replicas: 2\n  template: {spec: {${FOUR}}}`);
    await client.shows('prod/more.yaml', 'dns/too-many-nameservers');
    writeFiles(folder, { 'prod/more.yaml': client.text('prod/more.yaml') });
    await client.notify('textDocument/didSave', { textDocument: { uri: client.uriOf('prod/more.yaml') } });
    await eventually(() =>
      expect(client.publications('prod/more.yaml').at(-1).diagnostics).toMatchObject([
        { message: expect.stringContaining('(In prod.)') },
      ]),
    );

    const [{ uri }] = await client.request('leadline/render/list', { uri: client.uriOf('base/app.yaml') });
    await client.open(uri, (await client.request('leadline/render/text', { uri })).yaml);
    await client.shows(uri, 'dns/too-many-nameservers');
  });
});

describe('helm', () => {
  const chart = (values, template, folder = 'chart') => ({
    [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${folder.split('/').at(-1)}\nversion: 1.0.0`,
    [`${folder}/values.yaml`]: values,
    [`${folder}/templates/app.yaml`]: template,
  });

  test('a finding lands on the values entry of each configured release, or on the template', async () => {
    const findings = await checkJson(
      project({
        ...chart(
          'dns: {}\npolicy: Default',
          pod(
            'dnsPolicy: {{ .Values.policy }}',
            '{{- with .Values.dns }}',
            'dnsConfig: {{- toYaml . | nindent 4 }}',
            '{{- end }}',
            'volumes: [{name: a, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [RWO], resources: {requests: {storage: 1Gi}}}}}}]',
          ),
        ),
        'env/a, b.yaml': 'dns:\n  nameservers:\n    - 10.0.0.1\n    - 10.0.0.2:53',
        'env/c.yaml': '# test\npolicy: none',
        '.leadline.yaml': 'helm:\n- {chart: chart, values: ["env/a, b.yaml"]}\n- {chart: chart, values: [env/c.yaml]}',
      }),
    );
    expect(brief(findings)).toEqual([
      'chart/templates/app.yaml:9 storage/invalid',
      'env/a, b.yaml:4 dns/invalid-pod-config',
      'env/c.yaml:2 dns/invalid-pod-config',
    ]);
    expect(findings[2]).toMatchObject({
      message: expect.stringContaining('(In chart with env/c.yaml.)'),
      fixes: [{ safe: false }],
    });
  });

  test('a chart sees the patch number of the version', async () => {
    const policy = '{{ semverCompare ">=1.30.2" .Capabilities.KubeVersion.Version | ternary "none" "Default" }}';
    const findingsOn = (version) =>
      checkJson(
        project({ ...chart('', pod(`dnsPolicy: ${policy}`)), '.leadline.yaml': `kubernetesVersion: "${version}"` }),
      );
    expect(await findingsOn('v1.30.2')).toHaveLength(1);
    expect(await findingsOn('1.30')).toEqual([]);
  });

  test('a subchart is rendered through its parent, whose values win', async () => {
    const files = {
      ...chart('db:\n  policy: none', ''),
      ...chart('policy: Default', pod('dnsPolicy: {{ .Values.policy }}'), 'chart/charts/db'),
    };
    expect(brief(await checkJson(project(files)))).toEqual(['chart/values.yaml:2 dns/invalid-pod-config']);
  });

  test.each([
    [{ 'chart/templates/app.yaml': '{{ required "give a password" .Values.password }}' }, 'give a password'],
    [
      {
        'chart/Chart.yaml':
          'apiVersion: v2\nname: a\nversion: 1.0.0\ndependencies: [{name: db, version: 1.0.0, repository: "https://charts.example"}]',
      },
      'db is not downloaded',
    ],
    [{ 'chart/templates/app.yaml': '# {{ repeat 40000000 "a" }}\na: b' }, 'larger than 32 MiB'],
  ])('failure %# is one info on Chart.yaml', async (files, reason) => {
    expect(await checkJson(project({ ...chart('', ''), ...files }))).toMatchObject([
      { file: 'chart/Chart.yaml', severity: 'info', message: expect.stringContaining(reason) },
    ]);
  });

  test('a template named alone is still a template, and output can be piped in', async () => {
    const folder = project(
      chart('servers: [10.0.0.1]', pod('dnsPolicy: None', 'dnsConfig: {nameservers: {{ toJson .Values.servers }} }')),
    );
    expect(await checkJson(folder, ['chart/templates/app.yaml'])).toEqual([]);
    const { stdout: input } = await run('helm', ['template', 'chart', '--set-json', 'servers=[]'], { cwd: folder });
    expect(brief(await checkJson(folder, ['-'], { input }))).toEqual(['<stdin>:7 dns/invalid-pod-config']);
  });
});
