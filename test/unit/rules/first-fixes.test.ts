// Slips in well-formed YAML. The first fix is what was meant, and leaves nothing else to report.
import { expect, test } from 'vitest';
import { configMap, DEPLOYMENT, pod, secret } from '../../support/api-objects';
import { analyse, fixEverything } from '../../support/fixture';

const object = (apiVersion, kind, spec) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: web\nspec:\n${spec}`;
const service = (selector = 'app: web', port = '') =>
  object('v1', 'Service', `  selector:\n    ${selector}\n  ports:\n    - port: 80\n${port}`);
const ingress = (port, name = 'web') =>
  object(
    'networking.k8s.io/v1',
    'Ingress',
    `  defaultBackend:\n    service:\n      name: ${name}\n      port:${port}\n`,
  );
const policy = (rest) => object('networking.k8s.io/v1', 'NetworkPolicy', `  podSelector: {}\n${rest}`);
const env = (...lines) => pod(`      env:\n${lines.map((line) => `        ${line}\n`).join('')}`);
const limits = (amounts) => pod(`      resources:\n        limits: {${amounts}}\n`);
const quota = (amounts) => object('v1', 'ResourceQuota', `  hard: {${amounts}}\n`);
const claim = (size) =>
  object('v1', 'PersistentVolumeClaim', `  accessModes: [ReadWriteOnce]\n  resources:\n    requests:\n      ${size}\n`);
const mode = (text) =>
  pod('', `  volumes:\n    - name: key\n      secret:\n        secretName: key\n        defaultMode: ${text}\n`);
const data = (text) => configMap(`data:\n  KEY: ${text}\n`);
const PORT = ['- name: PORT', '  value: "80"'];
const NUMBER = '\n        number: 80';

const fixesOf = (text) => analyse(text).flatMap(({ fixes }) => fixes);
const titlesOf = (text) => fixesOf(text).map(({ title }) => title);

test.each([
  ['a password in brackets', secret('stringData:\n  a: [Kx7q2]\n'), secret('stringData:\n  a: "[Kx7q2]"\n')],
  ['a JSON list', data('["https://shop.example"] # origins'), data(`'["https://shop.example"]' # origins`)],
  ['a JSON map', data('{"a":  [1, 2]}'), data(`'{"a":  [1, 2]}'`)],
  ['single quotes in brackets', data("['a', 010]"), data(`"['a', 010]"`)],
  ['an empty list', data('[]'), data('"[]"')],
  ['a variable in brackets', env('- name: A', '  value: [a, b]'), env('- name: A', '  value: "[a, b]"')],
  ['a label in brackets', configMap('  labels:\n    app: [web]\n'), configMap('  labels:\n    app: web\n')],
  ['an octal mode in quotes', mode('"400"'), mode(256)],
  ['a decimal mode in quotes', mode('"420"'), mode(420)],
  ['a mode with its zero', mode('"0440"'), mode(288)],
  ['a mode that is too large as a decimal', mode(644), mode(420)],
  ["a number as a port's name", ingress('\n        name: 80'), ingress(NUMBER)],
  ["a quoted number as a port's name", ingress('\n        name: "80"'), ingress(NUMBER)],
  ["a name as a port's number", ingress('\n        number: http'), ingress('\n        name: http')],
  ['a bare port number', ingress(' 80'), ingress(NUMBER)],
  ['a bare port name', ingress(' http'), ingress('\n        name: http')],
  ['a variable as a key', env('- PORT: "80"'), env(...PORT)],
  ['a variable as a key, with a number', env('- PORT: 80'), env(...PORT)],
  ['a variable that is called NAME', env('- NAME: shop'), env('- name: NAME', '  value: shop')],
  ['two variables in one item', env('- A: b', '  PORT: 80'), env('- name: A', '  value: b', ...PORT)],
  ['a variable after a pair', env('- name: A', '  value: b', '  PORT: 80'), env('- name: A', '  value: b', ...PORT)],
  ['a misspelt name of a variable', env('- nmae: PORT', '  value: "80"'), env(...PORT)],
  ['an assignment', env('- PORT=80'), env(...PORT)],
  ['an assignment with quotes', env('- PORT="80"'), env(...PORT)],
  ['an assignment as a name', env('- name: PORT=80'), env(...PORT)],
  ['an assignment with no dash', pod('      env: PORT=80\n'), env(...PORT)],
  ['variables as a map', env('PORT: 80'), env(...PORT)],
  ['a misspelt resource', limits('memroy: 1Gi'), limits('memory: 1Gi')],
  ['a resource in capitals', limits('CPU: 1'), limits('cpu: 1')],
  ['a short word for a resource', limits('mem: 1Gi'), limits('memory: 1Gi')],
  ['a misspelt size of a claim', claim('storge: 1Gi'), claim('storage: 1Gi')],
  ['a GPU', limits('gpu: 1'), limits('nvidia.com/gpu: 1')],
  ['a misspelt resource in a quota', quota('limits.memroy: 1Gi'), quota('limits.memory: 1Gi')],
  ['memory in a unit with a space', limits('memory: 128 m'), limits('memory: 128Mi')],
  ['CPU in a unit that does not exist', limits('cpu: 500mi'), limits('cpu: 500m')],
  ['HTTP as a protocol', service(undefined, '      protocol: HTTP\n'), service(undefined, '      protocol: TCP\n')],
  [
    'a protocol in lower case',
    service(undefined, '      protocol: udp\n'),
    service(undefined, '      protocol: UDP\n'),
  ],
  ...['webb', 'wweb', 'wbe'].map((name) => [
    `the backend ${name}`,
    `${ingress(NUMBER, name)}---\n${service()}`,
    `${ingress(NUMBER)}---\n${service()}`,
  ]),
  [
    "matchLabels in a Service's selector",
    `${service('matchLabels:\n      app: web')}---\n${DEPLOYMENT}`,
    `${service()}---\n${DEPLOYMENT}`,
  ],
  [
    "matchLabels in a pod's labels",
    `${service()}---\n${DEPLOYMENT.replace('labels:\n        app', 'labels:\n        matchLabels:\n          app')}`,
    `${service()}---\n${DEPLOYMENT}`,
  ],
])('%s', (_, slipped, meant) => {
  for (const convert of [String, (text) => text.replaceAll('\n', '\r\n')]) {
    const [{ fixes }] = analyse(convert(slipped));
    expect(fixes[0]?.apply()['main.yaml']).toBe(convert(meant));
  }
  expect(analyse(meant)).toEqual([]);
  expect([slipped, meant]).toContain(fixEverything(slipped));
});

test('an empty map for the rules of a policy is offered with both meanings, and never changed unasked', () => {
  const text = policy('  policyTypes: [Egress]\n  egress: {}\n');
  expect(
    fixesOf(text).map(({ title, safe, apply }) => [title, safe, apply()['main.yaml'].split('egress:')[1]]),
  ).toEqual([
    ['Change to one empty rule, which allows all outgoing traffic', false, ' [{}]\n'],
    ['Change to [], which allows no outgoing traffic', false, ' []\n'],
  ]);
  expect(titlesOf(policy('  egress: {}\n'))[1]).toBe('Change to [], which does not restrict outgoing traffic');
  expect(titlesOf(policy('  ingress: {}\n'))[1]).toBe('Change to [], which allows no incoming traffic');
});

test.each([
  policy('  ingress:\n    - from: {}\n'),
  policy('  ingress:\n    - from:\n        - namespaceSelector: []\n'),
  mode('"400"'),
  mode('"420"'),
])('a fix that decides who gets access is not applied unasked: %#', (text) => {
  expect(fixesOf(text)).not.toEqual([]);
  expect(fixEverything(text)).toBe(text);
});

test('a quoted mode is offered in both readings', () => {
  expect(titlesOf(mode('"400"'))).toEqual([
    'Change to 256, which is mode 0400 (r--------)',
    'Change to 400, which is mode 0620 (rw--w----)',
  ]);
});

test.each(['matchLabels:\n      app: web', 'matchLabels:\n    app: web', 'matchLabels: {app: shop}'])(
  'no fix copies matchLabels to the pods: %j',
  (selector) => {
    const fixes = fixesOf(`${service(selector)}---\n${DEPLOYMENT}`);
    expect(fixes).not.toEqual([]);
    for (const { apply } of fixes) expect(apply()['main.yaml'].split('---\n')[1]).toBe(DEPLOYMENT);
  },
);
