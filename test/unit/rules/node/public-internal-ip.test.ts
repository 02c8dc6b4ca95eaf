import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { docs, nodeFile } from '../../../support/manifests';

const { check } = testRule('node/public-internal-ip');

test('is a warning beside a private node, even for the majority', () => {
  const found = check(docs(nodeFile('a', '⟦95.216.0.1⟧'), nodeFile('b', '⟦95.216.0.2⟧'), nodeFile('c', '10.0.0.1')));
  expect(found[0]).toMatchObject({ severity: 'warning', message: expect.stringContaining('--node-ip'), fixes: [] });
  expect(check(nodeFile('a', '⟦95.216.0.1⟧'))[0].severity).toBe('info');
});

test.each(['2600:1f14::1', '100.64.0.1', '198.19.0.1', '240.0.0.1', '203.0.113.1'])('%s is not public', (address) => {
  check(docs(nodeFile('a', address), nodeFile('b', '10.0.0.1')));
});
