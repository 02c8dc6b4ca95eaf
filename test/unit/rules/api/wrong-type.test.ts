import { expect, test } from 'vitest';
import { configMap, pod, secret } from '../../../support/api-objects';
import { testRule } from '../../../support/fixture';

const { check, fix } = testRule('api/wrong-type');

test.each(['1.10', '010', 'yes'])('quotes %s as it was typed', (text) => {
  const [{ fixes }] = check(configMap(`  labels:\n    a: ⟦${text}⟧\n`));
  expect(fixes[0].safe).toBe(true);
  expect(fixes[0].apply()['main.yaml'].replaceAll("'", '"')).toBe(configMap(`  labels:\n    a: "${text}"\n`));
});

test.each([
  ['ports: [{containerPort: ⟦"80"⟧}]', 'ports: [{containerPort: 80}]', true],
  ['tty: ⟦"true"⟧', 'tty: true', true],
  ['command: ⟦run⟧', 'command: [run]', true],
  ['command: ⟦run it⟧', 'command: [run, it]', false],
  ['workingDir: ⟦[/a]⟧', 'workingDir: /a', false],
  ['⟦env⟧:\n        A: b', 'env:\n        - name: A\n          value: b', true],
  ['resources: {limits: {memory: ⟦2GB⟧}}', 'resources: {limits: {memory: 2Gi}}', false],
])('reshapes %s', (before, after, safe) => {
  check(pod(`      ${before}\n`));
  expect(fix(pod(`      ${before}\n`), /./, pod(`      ${after}\n`)).safe).toBe(safe);
});

test("a Secret's value is in no message and no title", () => {
  const [{ message, fixes }] = check(secret('data:\n  a: ⟦hunter2!⟧\n'));
  expect(message).toContain('illegal base64 data at input byte 7');
  expect(JSON.stringify([message, fixes])).not.toContain('hunter2');
  fix(secret('data:\n  a: hunter2!\n'), 'stringData', secret('stringData:\n  a: "hunter2!"\n'));
  expect(check(secret('data:\n  a: [⟦4711⟧]\n'))[0].message).not.toContain('4711');
});

test('null, bytes as a list and placeholders pass', () => {
  check(secret('  labels:\ndata:\n  a: [1, 2]\n  b: ${B}\n  c:\n'));
});

test.each(['op://Home/web/crt', 'ref+vault://secret/web#crt', '<path:secret/data/web#crt>'])(
  '%s is filled in from a secret store',
  (reference) => void check(secret(`data:\n  tls.crt: ${reference}\n`)),
);

test('integers have bounds', () => {
  check(pod('      ports: [{containerPort: ⟦2147483648⟧}]\n', '  terminationGracePeriodSeconds: 2147483648\n'));
});
