import { expect, test } from 'vitest';
import { fixEverything, testRule } from '../../../support/fixture';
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

const options = (...lines) => pod('dnsConfig:', '  options:', ...lines.map((line) => `    ${line}`));

test.each([
  [['- Name: edns0'], ['- name: edns0']],
  [
    ['- nmae: ndots # few', '  value: 2'],
    ['- name: ndots # few', '  value: "2"'],
  ],
  [['- "ndots:2 timeout:1"'], ['- name: ndots', '  value: "2"', '- name: timeout', '  value: "1"']],
  [['- ndots: 010 # few'], ['- name: ndots', '  value: "010" # few']],
  [['- rotate:'], ['- name: rotate']],
  [['- {name: ndots, value: 010}'], ['- {name: ndots, value: "010"}']],
  [['- {name: other, value: yes}'], ['- {name: other, value: "yes"}']],
])('the option %j is saved as it was meant', (before, after) => {
  expect(fixEverything(options(...before))).toBe(options(...after));
});

test.each([
  'options: ["name:ndots"]',
  'options: [{option: ndots}]',
  'options: [{rotate: false}]',
  'options: ["ndots:2:3"]',
  'options: [{value: ndots}]',
  'options: "name ndots"',
  'nameservers: "-192.0.2.1"',
  'nameservers: "[192.0.2.1, 192.0.2.2]"',
  'nameservers: ""',
  'searches: "-corp.example"',
  'namespace: shop',
  'nameserver: [192.0.2.1], nameServers: [192.0.2.2]',
])('no guess is saved for %s', (field) => {
  const text = pod(`dnsConfig: {${field}}`);
  expect(fixEverything(text)).toBe(text);
});
