import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { resolvConf } from '../../../support/manifests';

const { check } = testRule('dns/search-limits');

const domains = (count) => Array.from({ length: count }, (_, index) => `d${index}`).join(' ');

test("leaves room for the cluster's three, by version", () => {
  check(resolvConf(`search ${domains(29)}`));
  check(resolvConf(`search ${domains(29)} ⟦last⟧`));
  expect(check(resolvConf('search a b c ⟦d e⟧'), { version: '1.25' })[0].message).toContain('up to 1.25');
});

test('a long domain is dropped, and a long line is an info about musl', () => {
  check(resolvConf(`search ⟦${'a'.repeat(254)}⟧ b`));
  expect(check(resolvConf(`⟦search⟧ ${'a'.repeat(200)} ${'b'.repeat(60)}`))[0].severity).toBe('info');
});
