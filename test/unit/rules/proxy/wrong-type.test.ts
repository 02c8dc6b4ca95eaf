import { expect, test } from 'vitest';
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

test.each([
  ['hostnameOverride: 010', 'hostnameOverride: "010"', true],
  ['showHiddenMetricsForVersion: 1.30', 'showHiddenMetricsForVersion: "1.30"', true],
  ['clusterCIDR: [10.0.0.0/8, fd00::/56]', 'clusterCIDR: 10.0.0.0/8,fd00::/56', false],
  ['ipvs: {excludeCIDRs: 10.0.0.0 255.0.0.0}', 'ipvs: {excludeCIDRs: [10.0.0.0/8]}', false],
  ['configSyncPeriod: 010', 'configSyncPeriod: 010s', false],
  ['conntrack: {min: "010"}', 'conntrack: {min: 10}', false],
  ['metricsBindAddress: 10249', 'metricsBindAddress: 0.0.0.0:10249', false],
])('%s keeps what was typed', (before, after, safe) => {
  expect(fix(proxyConfig(before), 'Change', proxyConfig(after), { version: '1.31' }).safe).toBe(safe);
});

test.each([
  'mode: ⟦[ipvs, iptables]⟧',
  'mode: ⟦4⟧',
  'hostnameOverride: ⟦[{a: b}]⟧',
  'clusterCIDR: ⟦[10.0.0.0/8, 11.0.0.0/8]⟧',
  'ipvs: {excludeCIDRs: ⟦none at all⟧}',
  'configSyncPeriod: ⟦1h30⟧',
])('%s has no fix', (line) => {
  expect(check(proxyConfig(line))[0].fixes).toEqual([]);
});

test('a key whose value is yet to be typed is not removed on saving', () => {
  expect(fix(proxyConfig('configSyncPeriod:'), 'Remove', proxyConfig()).safe).toBeFalsy();
});
