import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { proxyConfig } from '../../../support/manifests';

const { check, fix } = testRule('proxy/wrong-type');

test.each([
  ['clusterCIDR: ⟦[10.0.0.0/8]⟧', 'clusterCIDR: 10.0.0.0/8'],
  ['ipvs: {strictARP: ⟦"true"⟧}', 'ipvs: {strictARP: true}'],
  ['conntrack: {min: ⟦"5"⟧}', 'conntrack: {min: 5}'],
  ['configSyncPeriod: ⟦30⟧', 'configSyncPeriod: 30s'],
])('%s', (before, after) => {
  check(proxyConfig(before));
  fix(proxyConfig(before), 'Change', proxyConfig(after));
});

test('null is fine, except for most durations', () => {
  check(proxyConfig('oomScoreAdj: null', 'conntrack: {tcpCloseWaitTimeout: null, udpTimeout: ⟦null⟧}'));
});
