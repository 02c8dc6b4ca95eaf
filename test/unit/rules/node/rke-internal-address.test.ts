import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';

const { check } = testRule('node/rke-internal-address');

const cluster = (...nodes) => `nodes:\n${nodes.map((fields) => `  - {${fields}, role: [worker]}\n`).join('')}`;

test('is a warning beside a node on a private network', () => {
  expect(check(cluster('address: ⟦95.216.0.1⟧', 'address: 95.216.0.2, internal_address: 10.0.0.2'))[0].severity).toBe(
    'warning',
  );
  expect(check(cluster('address: ⟦95.216.0.1⟧', 'address: host.example'))[0].severity).toBe('info');
});
