import { expect, test } from 'vitest';
import { describeChecks } from '../../../client/src/cluster/checks-status';
import { KindFreshness } from '../../../server/src/cluster/session/kind-freshness';

const KINDS = ['Node', 'StorageClass'];
const DOWN = { reason: 'unreachable', explanation: 'It answered 500.', nextStep: 'Wait.' };
const FORBIDDEN = { reason: 'forbidden', explanation: 'Classes are forbidden.', nextStep: 'Ask.' };

test('the status bar has a tick only while every kind is read and current', () => {
  const kindFreshness = new KindFreshness();
  const status = (unknown = []) =>
    describeChecks({ phase: 'ready', label: 'prod', checks: kindFreshness.stateOf(KINDS), unknown }, true);
  kindFreshness.confirm('Node', 2000);
  expect(status().text).toBe('$(loading~spin) prod: checks on, connecting');
  kindFreshness.confirm('StorageClass', 1000);
  expect(status().text).toBe('$(pass-filled) prod: checks on');

  kindFreshness.interrupt('StorageClass', DOWN);
  expect(kindFreshness.stateOf(KINDS).staleSince).toBe(1000);
  expect(status()).toEqual({ text: '$(warning) prod: checks on, stale', tooltip: expect.stringContaining('500') });

  kindFreshness.refuse('StorageClass', FORBIDDEN);
  expect(status([FORBIDDEN.explanation])).toEqual({
    text: '$(question) prod: checks on, 1 kind unknown',
    tooltip: expect.stringContaining('Unknown: Classes are forbidden.'),
  });
  kindFreshness.confirm('StorageClass', 3000);
  expect(status().text).toBe('$(pass-filled) prod: checks on');
});
