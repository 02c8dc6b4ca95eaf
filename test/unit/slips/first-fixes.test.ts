import { expect, test } from 'vitest';
import { analyse, fixEverything } from '../../support/fixture';
import { configMap, object, pod } from '../../support/manifests';

const container = (...lines) => pod('containers:', '- name: a', '  image: b', ...lines.map((line) => `  ${line}`));
const data = (...lines) => configMap('app', ...lines);
const secret = (...lines) => object('v1', 'Secret', 'db', 'stringData:', ...lines.map((line) => `  ${line}`));
const role = (line) =>
  object(
    'rbac.authorization.k8s.io/v1',
    'Role',
    'r',
    'rules:',
    '- apiGroups: [""]',
    '  resources: [pods]',
    `  ${line}`,
  );
const named = (...lines) =>
  ['apiVersion: v1', 'kind: ConfigMap', 'metadata:', ...lines, 'data:', '  a: b', ''].join('\n');
const peers = (...lines) =>
  object(
    'networking.k8s.io/v1',
    'NetworkPolicy',
    'a',
    'spec:',
    '  podSelector: {}',
    '  ingress:',
    '  - from:',
    ...lines.map((line) => `    ${line}`),
  );
const afterFirstFix = (text) =>
  analyse(text)
    .find(({ severity }) => severity === 'error')
    .fixes[0].apply()['main.yaml'];

test.each([
  [named, ['    name: c', '    labels:', '    app: web'], ['    name: c', '    labels:', '      app: web']],
  [named, ['  name: c', 'labels:', 'app: web', 'tier: a'], ['  name: c', '  labels:', '    app: web', '    tier: a']],
  [pod, ['imagePullSecrets:', 'name: pull'], ['imagePullSecrets:', '- name: pull']],
  [pod, ['volumes:', ' name: a', '  emptyDir: {}'], ['volumes:', '- name: a', '  emptyDir: {}']],
  [container, ['args:', '- --a', '--b', '-c'], ['args:', '- --a', '- --b', '-c']],
  [container, ['args:', '- echo a: b', '- echo c: d'], ['args:', '- "echo a: b"', '- echo c: d']],
  [container, ['env:', '  nmae: A', '  value: b'], ['env:', '  - name: A', '    value: b']],
  [container, ['securityContext:', '  runAsUser: "0100"'], ['securityContext:', '  runAsUser: 100']],
  [role, ['verbs: get list'], ['verbs: [get, list]']],
  [data, ['app.yaml: # ours', '  port: 80'], ['app.yaml: | # ours', '  port: 80']],
  [data, ['run.sh:', '  set -e', '  echo a: b', '  exit'], ['run.sh: |', '  set -e', '  echo a: b', '  exit']],
  [container, ['securityContext:', '  unprivileged: true'], ['securityContext:', '  privileged: false']],
  [container, ['command:', '- kill', '-9', '- "1"'], ['command:', '- kill', '- "-9"', '- "1"']],
  [
    container,
    ['securityContext:', '  capabilities:', '    drop: ALL]'],
    ['securityContext:', '  capabilities:', '    drop: [ALL]'],
  ],
  [role, ['verbs: get;list'], ['verbs: [get, list]']],
  [secret, ['password: *Xk2'], ['password: "*Xk2"']],
  [secret, ['password: &Xk2 1234'], ['password: "&Xk2 1234"']],
  [secret, ['password: &Xk2 [a]'], ['password: "&Xk2 [a]"']],
])('the first fix is what was meant: %#', (wrap, typed, meant) => {
  expect(afterFirstFix(wrap(...typed))).toBe(wrap(...meant));
  expect([wrap(...typed), wrap(...meant)]).toContain(fixEverything(wrap(...typed)));
});

test('a key goes back among its neighbours, and does not take them into the block above', () => {
  const healthy = data('app.properties: |', '  a=1', '  b=2', 'PORT: "80"', 'URL: "http://db"', 'MODE: a');
  expect(afterFirstFix(healthy.replace('  URL', 'URL'))).toBe(healthy);
});

test.each([
  ...['http://x:80', 'db.example.com:5432', 'arn:aws:s3', '12:30', 'C:\\data', 'user:pw@db'].map((line) =>
    data('A: x', line, 'B: z'),
  ),
  ...['listen 80;', 'redis:6379'].map((line) => data('A: x', line, 'B: z')),
  secret('key: abcd', 'efgh ijkl', 'user: a'),
  container('command: \'["/bin/app"]\''),
  container('command:', '- curl', '-4', '- x'),
  ...['noHostNetwork: true', 'hostIP: true'].map((line) => pod(line)),
  ...['mutable: true', 'ata: {a: b}'].map((line) => object('v1', 'ConfigMap', 'a', line)),
  object('policy/v1', 'PodDisruptionBudget', 'a', 'spec:', '  maxAvailable: 3'),
  ...['from: []', 'from:'].map((line) =>
    object('networking.k8s.io/v1', 'NetworkPolicy', 'a', 'spec:', '  podSelector: {}', '  ingress:', `    ${line}`),
  ),
  container('env:', '- name: A', '  value: {secretKeyRef: {name: s, key: k}}'),
  container('env:', '  A: ~', '  B: x'),
  container('args: [--ports=80,443]'),
  container('args: false'),
  ...['-get', 'get|list', 'get/list', 'None'].map((verbs) => role(`verbs: ${verbs}`)),
  ...['value := b', 'value::1'].map((line) => container('env:', '- name: A', `  ${line}`)),
  data('app.properties:', 'a=1', 'b=2'),
  data('app.properties:', 'x: z', 'a=1'),
  data('Immutable: true'),
  object('v1', 'Service', 'a', 'spec:', '  ports: [{port: 80}]', '  selector:', '    app: a', '    type=NodePort'),
  container('args: [--ports, 80,443]'),
  data('URL:', 'db:main', 'B: z'),
  secret('password:&Xk2 abc', 'user: a'),
  secret('password:!Xk2 abc', 'user: a'),
  peers('  namespaceSelector: {matchLabels: {a: b}}', '  podSelector: {matchLabels: {c: d}}'),
  pod('tolerations:', '- key: a', '  - operator: Exists'),
])('fix-all leaves what has a second reading: %#', (text) => {
  expect(analyse(text)).not.toEqual([]);
  expect(fixEverything(text)).toBe(text);
});

test('no fix splits a URL', () => {
  for (const { apply } of analyse(data('A: x', 'http://x:80', 'B: z')).flatMap(({ fixes }) => fixes))
    expect(apply()['main.yaml']).toContain('http://x:80');
  expect(fixEverything(data('URL:http://x:80', 'B: z'))).toBe(data('URL: http://x:80', 'B: z'));
});

test('an anchor that is in use never goes into quotes', () => {
  const findings = analyse(secret('a: &pin 1234', 'b: *pin'));
  expect(findings).not.toEqual([]);
  for (const { apply } of findings.flatMap(({ fixes }) => fixes)) expect(apply()['main.yaml']).toContain('a: &pin ');
});

test.each([
  [
    'the key of SOPS',
    `${secret('a: ENC[AES256_GCM,data:abc=]')}sops:\n  mac: ENC[AES256_GCM,data:abc=]\n  version: 3.9.0\n`,
  ],
  ["another tool's key", `${data('a: b')}generator:\n  tool: ours\n`],
  ['a key that holds anchors', `${data('a: b')}shared: &shared\n  app: web\n`],
  ['a directive among items', pod('containers:', '- name: a', '  image: b', '- $patch: replace')],
])('%s is no slip', (_, text) => {
  expect(analyse(text).map(({ rule }) => rule)).not.toContain('manifest/syntax');
});
