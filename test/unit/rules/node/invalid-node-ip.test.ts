import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { kubelet } from '../../../support/manifests';

const { check } = testRule('node/invalid-node-ip');

const kubeadm = (version, args) =>
  `apiVersion: kubeadm.k8s.io/${version}\nkind: JoinConfiguration\nnodeRegistration:\n  kubeletExtraArgs: ${args}\n`;

test.each(['"10.0.0.1,10.0.0.2"', '127.0.0.1', '169.254.0.1', '"0.0.0.0,fd00::1"', '10.0.0.1/24', 'eth1'])(
  '%s is refused or dropped',
  (value) => {
    check(kubeadm('v1beta4', `[{name: node-ip, value: ⟦${value}⟧}]`));
    check(kubeadm('v1beta3', `{node-ip: ⟦${value}⟧}`));
    check(`node-ip: ⟦${value}⟧\n`);
  },
);

test.each(['"10.0.0.1, fd00::1"', '"::"', '010.0.0.1', '"{{ ip }}"'])('%s is accepted', (value) => {
  check(`node-ip: ${value}\n`);
});

test('k3s also takes a list and a kubelet argument', () => {
  check('node-ip: ⟦[10.0.0.1, 10.0.0.2]⟧\nkubelet-arg: [node-ip=⟦127.0.0.1⟧]\n');
});

test('v1beta4 refuses a map, and the kubelet file has no such key', () => {
  check(kubeadm('v1beta4', '{node-ip: 10.0.0.1}').replace('kubeletExtraArgs', '⟦$&⟧'));
  check(kubelet('⟦nodeIP⟧: 10.0.0.1'));
});
