import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { configMap, pod, proxyConfig, proxyConfigMap, proxyPod } from '../../../support/manifests';

const { check, fix } = testRule('proxy/node-port-addresses');

const addresses = (value) => proxyConfig(`nodePortAddresses: ${value}`);

test.each([
  ['⟦10.0.0.0/8⟧', '[10.0.0.0/8]', true],
  ['⟦10.0.0.0/8,fd00::/64⟧', '[10.0.0.0/8, fd00::/64]', true],
  ['[⟦"10.0.0.0/8,11.0.0.0/8"⟧]', '["10.0.0.0/8", "11.0.0.0/8"]', true],
  ['[⟦10.0.0.0/255.255.0.0⟧]', '[10.0.0.0/16]', false],
  ['[⟦Primary⟧]', '[primary]', true],
  ['⟦10.0.0.0 255.255.255.0⟧', '[10.0.0.0/24]', false],
  ['[⟦10.0.0.0 netmask 255.255.255.0⟧]', '[10.0.0.0/24]', false],
  ['⟦10.0.0.0 255.0.0.0, 192.168.0.0 / 16⟧', '[10.0.0.0/8, 192.168.0.0/16]', false],
  [`⟦'["10.0.0.0/8"]'⟧`, "['10.0.0.0/8']", true],
  [`⟦"['10.0.0.0/8', 'fd00::/64']"⟧`, '["10.0.0.0/8", "fd00::/64"]', true],
  ['⟦"[primary]"⟧', '["primary"]', true],
  ['[⟦primry⟧]', '[primary]', false],
  ['⟦primary,10.0.0.0/8⟧', '[10.0.0.0/8]', false],
  ['[⟦fe80::%eth0/64⟧]', '[fe80::/64]', false],
  ['[⟦10.0.0.1⟧]', '[10.0.0.1/32]', false],
  ['[⟦fd00::1⟧]', '[fd00::1/128]', false],
  ['[⟦primary⟧, 10.0.0.0/8]', '[10.0.0.0/8]', false],
])('%s becomes %s', (before, after, safe) => {
  expect(check(addresses(before))[0].message).toContain("Restart kube-proxy's pods");
  expect(fix(addresses(before), '', addresses(after)).safe).toBe(safe);
});

test.each(['null', '[]', '[10.0.0.5/24, 010.0.0.0/08]', '[primary]', '"${CIDRS}"'])('%s is valid', (value) => {
  check(addresses(value));
});

test('keywords go by the target version', () => {
  check(addresses('[⟦primary⟧]'), { version: '1.30' });
  check(addresses('[⟦localhost⟧]'));
  check(addresses('[localhost, primary, 10.0.0.0/8]'), { version: '1.37' });
});

test('lands inside a ConfigMap, as a block or a quoted string', () => {
  fix(proxyConfigMap(addresses('10.0.0.0/8')), 'Wrap', proxyConfigMap(addresses('[10.0.0.0/8]')));
  const quoted = (value) => configMap('kube-proxy-config', `config: ${JSON.stringify(addresses(value))}`);
  check(quoted('⟦10.0.0.0/8⟧'));
  fix(quoted('10.0.0.0/8'), 'Wrap', quoted('[10.0.0.0/8]'));
});

test.each([
  ['a container', proxyPod('kube-proxy', '--nodeport-addresses=⟦10.0.0.0/8,10.0.0.1⟧')],
  ['a separate argument', proxyPod('kube-proxy', '--nodeport-addresses', '⟦10.0.0.1⟧')],
  ['a shell script', proxyPod('sh', '-c', 'exec kube-proxy --v=2 --nodeport-addresses="⟦10.0.0.1⟧" >> log')],
  ['k3s', 'kube-proxy-arg:\n  - "nodeport-addresses=⟦10.0.0.1⟧"\n'],
  [
    'RKE',
    'nodes: [{address: a, role: [etcd]}]\nservices: {kubeproxy: {extra_args: {nodeport-addresses: ⟦10.0.0.1⟧}}}\n',
  ],
  ['Talos', 'cluster: {proxy: {extraArgs: {nodeport-addresses: ⟦10.0.0.1⟧}}}\n'],
  [
    'a kind patch',
    'apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\nkubeadmConfigPatches:\n  - |\n    kind: KubeProxyConfiguration\n    nodePortAddresses: [⟦10.0.0.1⟧]\n',
  ],
])('is found in %s', (_place, text) => {
  expect(check(text)[0].fixes[0].title).toBe('Add /32');
});

test("another program's flag is not kube-proxy's", () => {
  check(pod('containers: [{name: a, image: cilium, args: [--nodeport-addresses=eth0]}]'));
});

test.each([
  '⟦eth0⟧',
  '[⟦255.255.255.0⟧]',
  '⟦10.0.0.1 0.0.0.255⟧',
  '⟦10.0.0.1 255.0.255.0⟧',
  '⟦10.0.0.0/8 255.255.0.0⟧',
  '[⟦10.0.0.0/8/16⟧]',
  '[⟦{cidr: 10.0.0.0/8}⟧]',
])('what %s means cannot be told, so it has no fix', (value) => {
  expect(check(addresses(value)).flatMap(({ fixes }) => fixes)).toEqual([]);
});

test('of primary and ranges either may stay, with its comment, and from 1.37 both', () => {
  fix(addresses('primary,10.0.0.0/8'), 'only primary', addresses('[primary]'));
  fix(addresses('primary,10.0.0.0/8'), 'Wrap', addresses('[primary, 10.0.0.0/8]'), { version: '1.37' });
  const list = (...items) => proxyConfig('nodePortAddresses:', ...items.map((item) => `  - ${item}`));
  const mixed = list('10.0.0.0/8 # office', 'primary # own', 'fd00::/64');
  fix(mixed, 'Remove primary', list('10.0.0.0/8 # office', 'fd00::/64'));
  fix(mixed, 'only primary', list('primary # own'));
});
