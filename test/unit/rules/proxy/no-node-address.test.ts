import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { testRule } from '../../../support/fixture';
import { nodeFile, proxyConfig } from '../../../support/manifests';

const { check } = testRule('proxy/no-node-address');

const live = [parse(nodeFile('a', '10.0.1.1'))];

test('needs the nodes of a cluster', () => {
  expect(check(proxyConfig('nodePortAddresses: ⟦[192.168.0.0/16]⟧'), { live })[0].message).toMatch(/prod.*10\.0\.1\.1/);
  check(proxyConfig('nodePortAddresses: [192.168.0.0/16]'));
});

test.each(['[192.168.0.0/16, 10.0.0.0/8]', '[primary]', '[127.0.0.0/8]', '[]'])('%s is quiet', (value) => {
  check(proxyConfig(`nodePortAddresses: ${value}`), { live });
});
