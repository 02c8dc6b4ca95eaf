import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { proxyConfig } from '../../../support/manifests';

const { check, fix } = testRule('proxy/ignored-key');

test.each([
  [['⟦nodeportAddresses⟧: [primary]'], ['nodePortAddresses: [primary]']],
  [['⟦nodePortAddress⟧: [primary]', 'nodePortAddresses: null'], ['nodePortAddresses: [primary]']],
  [['⟦proxy-mode⟧: ipvs'], ['mode: ipvs']],
  [['⟦strictARP⟧: true'], ['ipvs:', '  strictARP: true']],
])('%s', (before, after) => {
  expect(check(proxyConfig(...before))[0].severity).toBe('warning');
  fix(proxyConfig(...before), '', proxyConfig(...after));
});

test('a key that older releases wrote is an info', () => {
  expect(check(proxyConfig('⟦udpIdleTimeout⟧: 0s'))[0].severity).toBe('info');
});
