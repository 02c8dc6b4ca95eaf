import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { docs, nodeFile } from '../../../support/manifests';

const { check } = testRule('node/duplicate-internal-ip');

test("explains Vagrant's address", () => {
  expect(check(docs(nodeFile('a', '⟦10.0.2.15⟧'), nodeFile('b', '⟦10.0.2.15⟧')))[0].message).toMatch(
    /also that of b.*VirtualBox/,
  );
});

test('two clusters may use one address', () => {
  check({ 'prod/a.yaml': nodeFile('a', '10.0.0.1'), 'staging/b.yaml': nodeFile('b', '10.0.0.1') });
});
