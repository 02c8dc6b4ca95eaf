import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { kubelet, resolvConf } from '../../../support/manifests';

const { check, fix } = testRule('dns/loopback-resolver');

const stub = resolvConf('nameserver ⟦127.0.0.53⟧');

test('is a warning only when a kubelet beside it leaves the file in use', () => {
  expect(check(stub)[0].severity).toBe('info');
  expect(check({ ...stub, 'kubelet.yaml': kubelet() })[0].severity).toBe('warning');
  expect(check({ ...stub, 'kubelet.yaml': kubelet('resolvConf: /run/systemd/resolve/resolv.conf') })[0].severity).toBe(
    'info',
  );
});

test("the fix is in the kubelet's file", () => {
  fix(
    { ...stub, 'kubelet.yaml': kubelet() },
    'resolvConf',
    { 'kubelet.yaml': kubelet('resolvConf: /run/systemd/resolve/resolv.conf') },
    { findingStays: true },
  );
});
