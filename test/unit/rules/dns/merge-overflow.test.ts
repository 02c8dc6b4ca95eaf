import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { docs, kubelet, pod } from '../../../support/manifests';

const { check } = testRule('dns/merge-overflow');

const three = 'dnsConfig: {nameservers: [10.0.0.1, 10.0.0.2, ⟦10.0.0.3⟧]}';

test("the cluster's DNS takes a slot, unless the policy is None or the pod lists it", () => {
  expect(check(pod(three))[0].severity).toBe('warning');
  expect(check(pod('dnsPolicy: Default', three))[0].severity).toBe('info');
  check(pod('dnsPolicy: None', three.replace(/[⟦⟧]/g, '')));
  check(pod('dnsConfig: {nameservers: [10.96.0.10, 10.0.0.2, 10.0.0.3]}'));
});

test('a kubelet configuration in scope says how many it takes', () => {
  check(
    docs(pod('dnsConfig: {nameservers: [10.0.0.1, ⟦10.0.0.2⟧]}'), kubelet('clusterDNS: [169.254.20.10, 10.96.0.10]')),
  );
});

test("the cluster's three search domains come first", () => {
  check(pod(`dnsConfig: {searches: [${Array.from({ length: 29 }, (_, index) => `d${index}`)}, ⟦last⟧]}`));
});
