import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { claim } from '../../../support/manifests';

const { check, fix } = testRule('storage/size');

const sized = (size) => claim('data', `resources: {requests: {storage: ${size}}}`);

test.each([
  ['10GB', 'error'],
  ['10K', 'error'],
  ['0', 'error'],
  ['-1Gi', 'error'],
  ['100m', 'warning'],
  ['10', 'info'],
])('%s is reported as %s', (size, severity) => {
  expect(check(sized(`⟦${size}⟧`))[0].severity).toBe(severity);
});

test.each(['10G', '.5Gi', '1e9', '1288490188800m', '1073741824', '"${SIZE}"', '__SIZE__'])('%s is quiet', (size) => {
  check(sized(size));
});

test('another unit is offered, and never applied unasked', () => {
  expect(fix(sized('10GiB'), '10Gi', sized('10Gi')).safe).toBe(false);
  expect(fix(sized('10GB'), '10Gi', sized('10Gi')).safe).toBe(false);
});

test('a unit is added to the number as it was written', () => {
  const sized = (size) => claim('data', `resources: {requests: {storage: ${size}}}`);
  fix(sized('010'), '010Gi', sized('010Gi'));
});
