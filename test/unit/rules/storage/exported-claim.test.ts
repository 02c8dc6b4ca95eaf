import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { claim, docs, volume } from '../../../support/manifests';

const { check } = testRule('storage/exported-claim');

const exported = (...lines) => claim('data, annotations: {⟦pv.kubernetes.io/bind-completed⟧: "yes"}', ...lines);

test('is certain with no volumeName, or a claimRef that lacks the uid', () => {
  expect(check(exported())[0]).toMatchObject({ severity: 'error', message: expect.stringContaining('ClaimLost') });
  expect(
    check(docs(exported('volumeName: disk'), volume('disk', 'claimRef: {name: data, namespace: shop}')))[0].message,
  ).toContain('ClaimMisbound');
});

test('an absent volume is a warning, or an info for an untouched export', () => {
  expect(check(exported('volumeName: disk'))[0].severity).toBe('warning');
  expect(check(`${exported('volumeName: disk')}status: {phase: Bound}\n`)[0].severity).toBe('info');
});

test('binds with no checks to a volume that has no claimRef', () => {
  check(docs(exported('volumeName: disk', 'storageClassName: other').replace(/[⟦⟧]/g, ''), volume('disk')));
});
