import { expect, test } from 'vitest';
import { isSameServer } from '../../../../server/src/kubernetes/dns/limits';
import { analyse } from '../../../support/fixture';
import { kubelet, pod, resolvConf } from '../../../support/manifests';

const TWICE = ['2001:db8::1', '2001:DB8:0::1'];
const list = (servers) => `[${servers.map((server) => `"${server}"`).join(', ')}]`;

test.each([
  [...TWICE, true],
  ['2001:db8::1', '2001:0db8:0:0:0:0:0:0001', true],
  ['fe80::1%eth0', 'FE80::1%eth0', true],
  ['192.0.2.1', '::ffff:192.0.2.1', true],
  ['fe80::1%eth0', 'fe80::1%eth1', false],
  ['10.0.0.1', '010.0.0.1', false],
  ['2001:db8::1', '02001:db8::1', false],
])('%s and %s are one server: %s', (a, b, isSame) => expect(isSameServer(a, b)).toBe(isSame));

test.each([
  ['resolv.conf', (servers) => resolvConf(...servers.map((server) => `nameserver ${server}`)), 2],
  ['a pod with only its own', (servers) => pod('dnsPolicy: None', `dnsConfig: {nameservers: ${list(servers)}}`), 2],
  ["a pod beside the cluster's DNS", (servers) => pod(`dnsConfig: {nameservers: ${list(servers)}}`), 1],
  ['a kubelet', (servers) => kubelet(`clusterDNS: ${list(servers)}`), 2],
])('in %s, the first fix of each finding takes out the second spelling and no real server', (_, write, count) => {
  const others = ['192.0.2.1', '192.0.2.2'].slice(0, count);
  const findings = analyse(write([...TWICE, ...others]));
  expect(findings).not.toEqual([]);
  const meant = write([TWICE[0], ...others]);
  for (const { fixes } of findings) {
    const fixed = Object.values(fixes[0].apply()).map((text) => text.replace(/^#.*\n/m, ''));
    expect(fixed).toEqual(typeof meant === 'string' ? [meant] : Object.values(meant));
  }
});

test('the kubelet is not said to drop a repeat that is spelt differently', () => {
  const [{ message }] = analyse(pod('dnsPolicy: None', `dnsConfig: {nameservers: ${list(TWICE)}}`));
  expect(message).toContain('is listed already as 2001:db8::1. The kubelet compares only the text');
});
