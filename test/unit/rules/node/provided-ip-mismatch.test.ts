import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { nodeFile } from '../../../support/manifests';

const { check } = testRule('node/provided-ip-mismatch');

const provided = (value) =>
  nodeFile(`a, annotations: {alpha.kubernetes.io/provided-node-ip: ${value}}`, '10.0.0.1', 'fd00::1');

test('names both addresses', () => {
  expect(check(provided('⟦10.9.0.1⟧'))[0].message).toMatch(/10\.9\.0\.1.*10\.0\.0\.1/);
});

test.each(['"10.0.0.1,fd00:0::1"', '0.0.0.0'])('%s is quiet', (value) => {
  check(provided(value));
});
