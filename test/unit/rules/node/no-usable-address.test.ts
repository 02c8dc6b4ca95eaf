import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { nodeFile, object } from '../../../support/manifests';

const { check } = testRule('node/no-usable-address');

test.each(['type: Hostname, address: a', '127.0.1.1', 'bogus'])('%s is of no use', (address) => {
  check(nodeFile('a', address).replace('addresses', '⟦addresses⟧'));
});

test('an ExternalIP alone is fine, and so is a manifest with no status', () => {
  check(nodeFile('a', 'type: ExternalIP, address: 95.216.0.1'));
  check(object('v1', 'Node', 'a'));
});
