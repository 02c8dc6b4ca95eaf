import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { autoscaler, budget, deployment, docs } from '../../../support/manifests';

const { check, fix } = testRule('availability/budget-blocks-drain');

const web = (replicas) => deployment('web', [`replicas: ${replicas}`]);

test.each([
  ['minAvailable: ⟦1⟧', 1],
  ['minAvailable: ⟦67%⟧', 3],
  ['minAvailable: ⟦1%⟧', 1],
  ['minAvailable: ⟦100%⟧', 9],
  ['maxUnavailable: ⟦0⟧', 9],
])('%s over %i blocks', (line, replicas) => {
  check(docs(budget('web', line), web(replicas)));
});

test.each([
  ['minAvailable: 66%', 3],
  ['maxUnavailable: 1%', 1],
  ['minAvailable: 1', 0],
])('%s over %i does not', (line, replicas) => {
  check(docs(budget('web', line), web(replicas)));
});

test('neither field blocks too', () => {
  check(budget('web').replace('spec', '⟦spec⟧'));
});

test("counts across workloads, at an autoscaler's minimum, within one environment", () => {
  check(docs(budget('all', 'minAvailable: 1', 'selector: {}'), web(1), deployment('api')));
  check(docs(budget('web', 'minAvailable: ⟦2⟧'), web(5), autoscaler('web', 2)));
  check({
    'prod/a.yaml': docs(budget('web', 'minAvailable: 1'), web(3)),
    'dev/a.yaml': docs(budget('web', 'minAvailable: ⟦1⟧'), web(1)),
  });
  check(budget('web', 'minAvailable: 1'));
});

test('the fix raises the replicas in their own file', () => {
  fix({ 'a.yaml': budget('web', 'minAvailable: 1'), 'b.yaml': web(1) }, 'Run 2', { 'b.yaml': web(2) });
});
