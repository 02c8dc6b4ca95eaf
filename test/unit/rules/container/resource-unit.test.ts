import { expect, test } from 'vitest';
import { pod } from '../../../support/api-objects';
import { testRule } from '../../../support/fixture';
import { object } from '../../../support/manifests';

const { check, fix } = testRule('container/resource-unit');

const limits = (amounts) => pod(`      resources:\n        limits: {${amounts}}\n`);
const firstFix = (before, after) => {
  expect(check(before)[0].fixes.map(({ safe }) => safe)).not.toContain(true);
  fix(before, /./, after);
};

test.each([
  ['memory: ⟦128m⟧', 'memory: 128Mi'],
  ['memory: ⟦128⟧', 'memory: 128Mi'],
  ['memory: ⟦"2"⟧', 'memory: "2Gi"'],
  ['ephemeral-storage: ⟦500m⟧', 'ephemeral-storage: 500Mi'],
  ['cpu: ⟦500Mi⟧', 'cpu: 500m'],
  ['cpu: ⟦500M⟧', 'cpu: 500m'],
  ['cpu: ⟦2Gi⟧', 'cpu: 2'],
  ['cpu: ⟦128Mi⟧, memory: ⟦500m⟧', 'cpu: 500m, memory: 128Mi'],
])('%s was meant as %s', (before, after) => firstFix(limits(before), limits(after)));

test('says what the amount comes to', () => {
  expect(check(limits('memory: ⟦128m⟧'))[0].message).toBe(
    '128m is 0.128 bytes, because a small m means thousandths. Did you mean 128Mi?',
  );
  expect(check(limits('cpu: ⟦500Mi⟧'))[0].message).toContain('500Mi is 524,288,000 cores');
});

test('reads volumes, limit ranges and quotas', () => {
  check(pod('', '  volumes: [{name: a, emptyDir: {sizeLimit: ⟦64m⟧}}]\n'));
  check(object('v1', 'ResourceQuota', 'a', 'spec: {hard: {limits.memory: ⟦512m⟧, cpu: 1k, pods: 10}}'));
  const item = '{type: Container, default: {memory: ⟦512⟧}, min: {memory: 1}, maxLimitRequestRatio: {memory: 2}}';
  check(object('v1', 'LimitRange', 'a', `spec: {limits: [${item}]}`));
});

test.each([
  'memory: 128Mi, cpu: 500m',
  'memory: 129M, cpu: 0.5',
  'memory: 128974848, cpu: 96',
  'memory: 129e6, cpu: "1"',
  // As the API server prints 1.2Gi.
  'memory: 1288490188800m',
  'memory: 0, cpu: 0',
  'memory: "${MEMORY}m", nvidia.com/gpu: 1',
])('is quiet about %s', (amounts) => void check(limits(amounts)));

test('a limit in Gi whose number suits the request in Mi', () => {
  const sized = (limit, request) =>
    pod(`      resources: {limits: {memory: ${limit}}, requests: {memory: ${request}}}\n`);
  firstFix(sized('⟦768Gi⟧', '256Mi'), sized('768Mi', '256Mi'));
  check(sized('256Gi', '64Gi'));
  check(sized('16Gi', '10Mi'));
});
