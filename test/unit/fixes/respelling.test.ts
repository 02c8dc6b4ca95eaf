import { expect, test } from 'vitest';
import { isRespelling } from '../../../server/src/fixes/respelling';

test.each([
  ['imagepullpolicy', 'imagePullPolicy', true],
  ['image_pull_policy', 'imagePullPolicy', true],
  ['imagePullPolcy', 'imagePullPolicy', true],
  ['contianers', 'containers', true],
  ['replicass', 'replicas', true],
  ['--node-port-addresses', '--nodeport-addresses', true],
  ['unprivileged', 'privileged', false],
  ['maxReadySeconds', 'minReadySeconds', false],
  ['gress', 'egress', false],
  ['hostIP', 'hostIPC', false],
  ['disableMTLS', 'disableTLS', false],
  ['ipv6', 'ipv4', false],
])('%s is %s respelt: %s', (typed, fixed, expected) => expect(isRespelling(typed, fixed)).toBe(expected));
