import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { pod } from '../../../support/manifests';

const { check, fix } = testRule('dns/invalid-pod-config');

test.each([
  ['dnsPolicy: ⟦clusterFirst⟧', 'dnsPolicy: ClusterFirst'],
  ['dnsPolicy: ⟦ClusterFirstWithHostNetwork⟧', 'dnsPolicy: ClusterFirstWithHostNet'],
  ['dnsPolicy: ⟦None⟧', 'dnsPolicy: ClusterFirst'],
  ['dnsConfig: {nameservers: ⟦10.0.0.1⟧}', 'dnsConfig: {nameservers: [10.0.0.1]}'],
  ['dnsConfig: {nameservers: [⟦10.0.0.1:53⟧]}', 'dnsConfig: {nameservers: [10.0.0.1]}'],
  ['dnsConfig: {searches: [⟦Corp.example⟧]}', 'dnsConfig: {searches: [corp.example]}'],
  ['dnsConfig: {⟦search⟧: [corp.example]}', 'dnsConfig: {searches: [corp.example]}'],
  ['dnsConfig: {options: [{name: ndots, value: ⟦2⟧}]}', 'dnsConfig: {options: [{name: ndots, value: "2"}]}'],
])('%s', (before, after) => {
  check(pod(before));
  fix(pod(before), '', pod(after));
});

test('goes by the target version', () => {
  check(pod('dnsConfig: {searches: [_a.example]}'));
  check(pod('dnsConfig: {searches: [⟦_a.example⟧]}'), { version: '1.32' });
  check(pod('dnsConfig: {searches: [a, b, c, d, e, f, ⟦g⟧]}'), { version: '1.25' });
  const padded = pod('dnsConfig: {nameservers: [⟦10.0.0.01⟧]}');
  expect([check(padded)[0].severity, check(padded, { version: '1.36' })[0].severity]).toEqual(['info', 'error']);
});

test('a patch may leave dnsConfig to its base', () => {
  check(pod('dnsPolicy: None'), { partial: ['main.yaml'] });
});
