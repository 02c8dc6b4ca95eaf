import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { claim, docs, volume } from '../../../support/manifests';

const { check, fix } = testRule('storage/missing-volume');

const naming = (name) => claim('data', `volumeName: ${name}`);

test('grows from an info to an error as more is known', () => {
  expect(check(naming('⟦ledger⟧'))[0].severity).toBe('info');
  expect(check(docs(naming('⟦legder⟧'), volume('ledger')))[0].severity).toBe('warning');
  expect(check(naming('⟦ledger⟧'), { live: [] })[0].severity).toBe('error');
  expect(check(naming('⟦ledger⟧'), { live: [], knownKinds: [] })[0].severity).toBe('info');
});

test('corrects a near miss', () => {
  fix(docs(naming('legder'), volume('ledger')), 'Change to', docs(naming('ledger'), volume('ledger')));
});

test('a template beside it may make the volume', () => {
  check({ 'claim.yaml': naming('ledger'), 'volume.yaml': volume('x').replace('{name: x}', '\n  name: {{ name }}') });
});
