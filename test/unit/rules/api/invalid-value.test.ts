import { expect, test } from 'vitest';
import { pod } from '../../../support/api-objects';
import { testRule } from '../../../support/fixture';

const { check, fix } = testRule('api/invalid-value');

test('a choice in the wrong case has one right answer', () => {
  const before = pod('', '  restartPolicy: ⟦never⟧\n');
  expect(check(before)[0].message).toContain('spec.restartPolicy: Unsupported value: "never"');
  expect(fix(before, 'Never', pod('', '  restartPolicy: Never\n')).safe).toBe(true);
});

test('another wrong choice gets all the choices', () => {
  const [{ fixes }] = check(pod('', '  restartPolicy: ⟦Sometimes⟧\n'));
  expect(fixes.map(({ safe }) => safe)).toEqual([false, false, false]);
});

test('says so if another version accepts the value', () => {
  const [{ message }] = check(pod('      env:\n        - name: ⟦1st⟧\n'), { version: '1.30' });
  expect(message).toContain('This applies to Kubernetes 1.30, but not to 1.32.');
});

test("a patch's name may be a placeholder", () => {
  check(pod().replace('web', 'NOT_USED'), { partial: ['main.yaml'] });
  check(pod().replace('web', '⟦NOT_USED⟧'));
});

test.each([
  ['info', 'External, external: {metric: {name: queue}, target: {type: Value, value: 5}}'],
  ['error', 'Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}'],
])('scaling to zero is an %s with the metric %s', (severity, metric) => {
  const [finding] = check(`apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: ⟦0⟧
  maxReplicas: 3
  metrics: [{type: ${metric}}]
`);
  expect(finding.severity).toBe(severity);
});

test('a placeholder is not tidied into a name', () => {
  const [{ fixes }] = check('apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ⟦cleanup-<node-name>⟧\n');
  expect(fixes).toEqual([]);
});
