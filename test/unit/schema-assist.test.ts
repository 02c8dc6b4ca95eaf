import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { completionsAt, hoverAt } from '../../server/src/ide/assistance';
import { atCursor, complete, dedent, hover } from '../support/fixture';

const head = (apiVersion, kind, metadata = 'name: web') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {${metadata}}\n`;
const pod = (spec, metadata) => `${head('v1', 'Pod', metadata)}spec:\n${spec}\n`;
const container = (lines, metadata) => pod(`  containers:\n  - name: web\n${lines}`, metadata);
const labels = (files, options) => complete(files, options).map(({ label }) => label);
const offer = (files, label, options) => complete(files, options).find((item) => item.label === label);
const accept = (files, label) => offer(files, label)?.result;

describe('keys', () => {
  test.each([
    ['half a key', container('    ima‸'), 'image', '  - name: web\n    image: \n'],
    ['an empty line', container('    ‸\n    image: a'), 'ports', '    ports:\n      - \n    image: a'],
    ['an outer level', container('  ‸'), 'securityContext', 'web\n  securityContext:\n    \n'],
    ['a dash', pod('  containers:\n  - ‸'), 'name', '  - name: \n'],
    ['a dash with no space', pod('  containers:\n  -‸'), 'env', '  - env:\n      - \n'],
    ['half a key after a dash', pod('  containers:\n    - na‸'), 'name', '    - name: \n'],
    ['a list with no dash yet', pod('  containers:\n    na‸'), 'name', '    - name: \n'],
    ['too little indentation', pod('    hostPID: true\n  ‸'), 'hostname', 'true\n    hostname: \n'],
    ['too much indentation', pod('     ‸\n  hostPID: true'), 'hostname', 'spec:\n  hostname: \n  hostPID'],
    ['a key that has its colon', container('    ima‸g: a'), 'image', '    image: a\n'],
    ['a document that is broken elsewhere', pod('  a: [b\n  c: "d\n  oops\n  hostn‸'), 'hostname', '  hostname: \n'],
    ['braces', container('    ports: [{na‸}]'), 'name', '[{name: }]'],
    ['resources', container('    resources:\n      limits:\n        ‸'), 'memory', '        memory: \n'],
    ['a template', container('    {{- if .a }}\n    image: {{ .b }}\n    ar‸\n    {{- end }}'), 'args', '    args:\n'],
    ['a second document', `${head('v1', 'Secret')}---\n${pod('  ‸')}---\na: b\n`, 'volumes', '  volumes:\n    - \n'],
    ['a List', 'apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Secret\n  ty‸', 'type', '  type: '],
    ['a typed list', 'apiVersion: v1\nkind: SecretList\nitems:\n- ty‸', 'type', '- type: '],
  ])('%s', (_name, text, label, result) => {
    expect(accept(text, label)).toContain(result);
    expect(accept(`\uFEFF${text.replaceAll('\n', '\r\n')}`, label)).toContain(result.replaceAll('\n', '\r\n'));
  });

  test('in JSON', () => {
    const file = (entry) => ({ 'a.json': `{\n "apiVersion": "v1",\n ${entry}\n "kind": "Secret"\n}` });
    for (const entry of ['"ty‸"', '"ty‸', '‸', '"‸",']) expect(JSON.parse(accept(file(entry), 'type')).type).toBe('');
    expect(JSON.parse(accept(file('"type": "‸",'), 'Opaque')).type).toBe('Opaque');
  });

  test('required ones come first, and those that are written or of another version are left out', () => {
    expect(labels(pod('  ‸')).slice(0, 2)).toEqual(['containers', 'required fields']);
    expect(labels(container('    ‸\n    image: a')).filter((key) => /^(name|image)$/.test(key))).toEqual([]);
    expect(labels(pod('  ‸'), { version: '1.34' })).toContain('hostnameOverride');
    expect(labels(pod('  ‸'), { version: '1.33' })).not.toContain('hostnameOverride');
  });

  test.each([
    ['a comment', container('    # ima‸')],
    ['a script', container('    args:\n    - |\n      ima‸')],
    ['an action', container('    {{ ima‸ }}')],
    ['under a value', container('    image: a\n      ‸')],
    ['a workflow', 'name: ci\non: push\n‸'],
    ['another kind of kind', 'kind: ‸\nsteps: []'],
    ['a second play', '- hosts: all\n---\n‸'],
    ['an unknown kind', `${head('example.com/v1', 'Pod')}spec:\n  ‸`],
    ['a chart', { 'Chart.yaml': 'apiVersion: v1\n‸' }],
    ['values', { 'values.yaml': '‸' }],
  ])('nothing is offered in %s', (_name, files) => expect(labels(files)).toEqual([]));
});

describe('values', () => {
  const role = (rule) => `${head('rbac.authorization.k8s.io/v1', 'Role')}rules:\n- ${rule}`;
  test('enums and booleans', () => {
    expect(labels(container('    imagePullPolicy: ‸'))).toEqual(['Always', 'IfNotPresent', 'Never']);
    expect(accept(container('    tty:‸'), 'true')).toContain('tty: true\n');
    expect(accept(container("    imagePullPolicy: 'Ne‸' # why"), 'Never')).toContain("Policy: 'Never' # why\n");
    const job = `${head('batch/v1', 'Job')}spec: {template: {spec: {restartPolicy: ‸}}}`;
    expect(labels(job)).toEqual(['Never', 'OnFailure']);
    expect(labels(job.replace('batch/v1', 'apps/v1').replace('Job', 'Deployment'))).toEqual(['Always']);
  });

  test('items of a list, each once', () => {
    expect(labels(role('verbs: [get, ‸]')).slice(0, 2)).toEqual(['list', 'watch']);
    expect(accept(role('verbs:\n  - ‸'), '*')).toContain('  - "*"');
    expect(accept(role('verbs:\n    ‸'), 'get')).toContain('    - get');
    expect(accept(role('verbs: ‸'), 'get')).toContain('verbs: [get]');
  });
});

describe('apiVersion and kind', () => {
  test('start an empty document', () => {
    for (const text of ['‸', '# a\nap‸', `${head('v1', 'Secret')}---\n‸`])
      expect(labels(text)).toEqual(['apiVersion', 'kind']);
  });

  test('narrow each other, for the target version', () => {
    expect(labels('apiVersion: batch/v1\nkind: ‸')).toEqual(['CronJob', 'Job']);
    expect(labels('apiVersion: ‸\nkind: CronJob')).toEqual(['batch/v1']);
    expect(labels('apiVersion: ‸\nkind: CronJob', { version: '1.24' })).toEqual(['batch/v1', 'batch/v1beta1']);
  });

  test('a kind brings a whole object, whose selector and labels are typed once', () => {
    const { result, snippet } = offer('kind: Dep‸', 'Deployment');
    expect(parse(result)).toEqual({
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name: null },
      spec: {
        selector: { matchLabels: { app: null } },
        template: { metadata: { labels: { app: null } }, spec: { containers: [{ name: null, image: null }] } },
      },
    });
    expect(snippet.match(/app: .*/g)).toEqual(['app: $2', 'app: $2']);
    expect(accept('apiVersion: v1\nkind: ‸\ndata: {}', 'Secret')).toBe(
      dedent('apiVersion: v1\nkind: Secret\ndata: {}'),
    );
  });

  test('every kind gives YAML that parses', () => {
    const offers = complete('kind: ‸');
    expect(offers.length).toBeGreaterThan(50);
    for (const { label, detail, result } of offers)
      expect(parse(result)).toMatchObject({ apiVersion: detail, kind: label });
  });
});

test('a list item gets its required fields, indented from its own line in a snippet', () => {
  expect(offer(container('    volumeMounts:\n    - ‸'), 'required fields')).toMatchObject({
    text: 'name: \n      mountPath: ',
    snippet: 'name: $1\n  mountPath: $2',
  });
});

describe('names', () => {
  const map = (name, namespace, key = 'a') =>
    `${head('v1', 'ConfigMap', `name: ${name}, namespace: ${namespace}`)}data: {${key}: b}\n`;
  const reading = (fields) =>
    container(`    env:\n    - valueFrom:\n        configMapKeyRef: {${fields}}`, 'name: web, namespace: shop');

  test('objects of the same namespace, and the keys of the nearest', () => {
    const files = {
      'a/map.yaml': map('own', 'shop', 'far'),
      'b/map.yaml': `${map('own', 'shop', 'near')}---\n${map('other', 'bank')}`,
    };
    expect(labels({ ...files, 'b/pod.yaml': reading('name: ‸') })).toEqual(['own']);
    expect(labels({ ...files, 'b/pod.yaml': reading('key: ‸, name: own') })).toEqual(['near']);
  });

  test('volumes, ports, roles, scale targets and namespaces', () => {
    expect(labels(container('    volumeMounts:\n    - name: ‸\n  volumes:\n  - name: cache'))).toEqual(['cache']);
    const around = {
      'service.yaml': `${head('v1', 'Service', 'name: web, namespace: shop')}spec: {ports: [{name: http, port: 80}]}`,
      'role.yaml': head('rbac.authorization.k8s.io/v1', 'ClusterRole', 'name: reader'),
      'set.yaml': head('apps/v1', 'StatefulSet', 'name: db'),
    };
    const at = (apiVersion, kind, body) =>
      complete({ ...around, 'a.yaml': head(apiVersion, kind) + body }).map(({ text }) => text);
    const backend = (port) => `spec: {defaultBackend: {service: {name: web, port: {${port}: ‸}}}}`;
    expect(at('networking.k8s.io/v1', 'Ingress', backend('number'))).toEqual(['80']);
    expect(at('networking.k8s.io/v1', 'Ingress', backend('name'))).toEqual(['http']);
    expect(at('rbac.authorization.k8s.io/v1', 'RoleBinding', 'roleRef: {kind: ClusterRole, name: ‸}')).toEqual([
      'reader',
    ]);
    expect(at('rbac.authorization.k8s.io/v1', 'RoleBinding', 'subjects:\n- namespace: ‸')).toEqual(['shop']);
    expect(
      at('autoscaling/v2', 'HorizontalPodAutoscaler', 'spec: {scaleTargetRef: {kind: StatefulSet, name: ‸}}'),
    ).toEqual(['db']);
  });

  test("an overlay's patch sees its own build, with generators, and not its twin", () => {
    const overlay = (name) =>
      `resources: [../base]\npatches: [{path: patch.yaml}]\nconfigMapGenerator: [{name: ${name}, literals: [MODE=a]}]`;
    const files = (patch) => ({
      'base/kustomization.yaml': 'resources: [pod.yaml]',
      'base/pod.yaml': container('  volumes: [{name: cache}]', 'name: web, namespace: shop'),
      'test/kustomization.yaml': overlay('testing'),
      'test/patch.yaml': container(''),
      'prod/kustomization.yaml': overlay('live'),
      'prod/patch.yaml': patch,
    });
    expect(labels(files(reading('name: ‸')))).toEqual(['live']);
    expect(labels(files(reading('name: live, key: ‸')))).toEqual(['MODE']);
    expect(labels(files(container('    volumeMounts:\n    - name: ‸')))).toEqual(['cache']);
    expect(labels(files(container('    volumeMounts:\n    - ‸')))).not.toContain('required fields');
  });
});

test('inline patches, strategic and JSON', () => {
  const inline = (patch) => ({
    'kustomization.yaml': `patches:\n- patch: |-\n${patch.replace(/^/gm, '    ')}\n  target: {kind: Pod}\n`,
  });
  expect(accept(inline(container('    resou‸')), 'resources')).toContain('        resources:\n          \n');
  expect(labels(inline('- op: add\n  path: /spec/containers/0/ports/-\n  value:\n    ‸'))[0]).toBe('containerPort');
  expect(hover(inline(pod('  host‸PID: true')))).toBe('hostPID: boolean');
});

describe('hover', () => {
  test('gives the type, the values, the default and the version', () => {
    expect(hover(container('    ports:\n    - protocol: T‸CP'))).toBe(
      'protocol: string\n\n- Allowed values: SCTP, TCP, UDP\n- Default: TCP',
    );
    expect(hover(pod('  ‸containers: []'))).toBe('containers: list of Container, required');
    expect(hover(pod('  hostnameOv‸erride: a'))).toContain('Since Kubernetes 1.34');
    expect(hover('apiVersion: v1\nkind: No‸de')).toBe('Node (v1), cluster-wide');
    expect(hover('name: ci\nspec:\n  repl‸icas: 1')).toBe('');
  });

  test('in .leadline.yaml', () => {
    expect(hover({ '.leadline.yaml': 'ign‸ore: []' })).toContain('Paths that are not checked');
    expect(hover({ '.leadline.yaml': 'rules:\n  dns/host-network: o‸ff' })).toMatch(
      /^Do not report it[^]*Default level/,
    );
    expect(hover({ '.leadline.yaml': 'helm:\n- ch‸art: a' })).toContain('Chart.yaml');
  });
});

test('any cursor in any cut of a document gets edits that hold it, on its line', () => {
  const whole = container('    env: [{name: "a", value: \'b\'}] # c\n    args:\n    - |\n      d\n    tty: &e true');
  for (let length = 0; length <= whole.length; length += 7) {
    const [workspace, uri] = atCursor(`${whole.slice(0, length)}‸`);
    const { text } = workspace.files.get(uri);
    for (let offset = 0; offset <= text.length; offset++) {
      hoverAt(workspace, uri, offset);
      const { span } = completionsAt(workspace, uri, offset)[0] ?? { span: { start: offset, end: offset } };
      expect(span.start <= offset && offset <= span.end && !text.slice(span.start, span.end).includes('\n')).toBe(true);
    }
  }
});
