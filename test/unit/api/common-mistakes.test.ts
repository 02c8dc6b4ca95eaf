// What people write from memory, and the fix that they should find first.
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { configMap, DEPLOYMENT, OLD_INGRESS, pod, secret } from '../../support/api-objects';
import { analyse } from '../../support/fixture';

const service = (spec) => `${configMap().replace('ConfigMap', 'Service')}spec:\n  ports: [{ port: 80 }]\n${spec}`;
const errorsIn = (text) => analyse(text).filter(({ severity }) => severity === 'error');
const V1_INGRESS = `${configMap().replace('v1\nkind: ConfigMap', 'networking.k8s.io/v1\nkind: Ingress')}spec:
  defaultBackend:\n${/ {4}serviceName: fallback\n.*\n/.exec(OLD_INGRESS)[0]}`;

test.each([
  ['no matchLabels', DEPLOYMENT.replace('    matchLabels:\n      app', '    app'), DEPLOYMENT],
  [
    'no requests',
    pod('      resources:\n        cpu: 1\n        memory: 1Gi\n'),
    pod('      resources: { requests: { cpu: 1, memory: 1Gi } }\n'),
  ],
  ['a spec in a ConfigMap', configMap('spec:\n  data:\n    a: b\n'), configMap('data: { a: b }\n')],
  [
    'a beta backend',
    V1_INGRESS,
    V1_INGRESS.replace(/serviceName[^]*/, 'service: { name: fallback, port: { name: http } }'),
  ],
  [
    'matchLabels in a Service',
    service('  selector:\n    matchLabels:\n      app: a\n'),
    service('  selector: { app: a }\n'),
  ],
  ['a command line', pod('      command: sleep "1 2"\n'), pod('      command: [sleep, "1 2"]\n')],
  ['a script', pod('      command: a && b\n'), pod('      command: [sh, -c, a && b]\n')],
  ['an assignment', pod('      env:\n        - FOO=bar\n'), pod('      env: [{ name: FOO, value: bar }]\n')],
  ['base64 without padding', secret('data:\n  a: aGVsbG8gd28\n'), secret('data: { a: aGVsbG8gd28= }\n')],
  ['none', service('  clusterIP: none\n'), service('  clusterIP: None\n')],
  [
    'a decimal mode',
    pod('', '  volumes: [{ name: a, secret: { secretName: a, defaultMode: 644 } }]\n'),
    pod('', '  volumes: [{ name: a, secret: { secretName: a, defaultMode: 420 } }]\n'),
  ],
  [
    "a pod's field in its container's securityContext",
    pod('      securityContext:\n        runAsUser: 1\n        fsGroup: 2\n'),
    pod('      securityContext: { runAsUser: 1 }\n', '  securityContext: { fsGroup: 2 }\n'),
  ],
])('%s', (_, before, after) => {
  const fixed = errorsIn(before)
    .flatMap(({ fixes }) => fixes)[0]
    .apply()['main.yaml'];
  expect(parse(fixed)).toEqual(parse(after));
  expect(errorsIn(fixed)).toEqual([]);
});

test('text that cannot become a list, whatever its variable holds, is refused', () => {
  expect(errorsIn(pod('      env: FOO=$BAR\n'))).toMatchObject([
    { rule: 'api/wrong-type', fixes: [{ title: 'Write it as a list with a name and a value' }] },
  ]);
});

test('the header in the wrong case is still a manifest', () => {
  expect(errorsIn(configMap().replace('apiVersion', 'apiversion').replace('kind', 'Kind'))).not.toEqual([]);
});

test.each(['stringData:\n  a: hunter2\n  a: other\n', 'stringData:\n  a: *hunter2\n', 'data: { a: YQ==, hunter2! }\n'])(
  "no message holds a Secret's value: %j",
  (rest) => {
    const findings = analyse(secret(rest));
    expect(findings).not.toEqual([]);
    expect(JSON.stringify(findings.map(({ message }) => message))).not.toContain('hunter2');
  },
);
