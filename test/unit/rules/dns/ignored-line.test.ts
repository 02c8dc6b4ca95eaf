import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { resolvConf } from '../../../support/manifests';

const { check, fix } = testRule('dns/ignored-line');

test.each(['  ⟦nameserver⟧', '⟦Nameserver⟧', '⟦nameservers⟧', '⟦nameserver:⟧'])('%s', (keyword) => {
  check(resolvConf(`${keyword} 10.0.0.1`));
  fix(resolvConf(`${keyword} 10.0.0.1`), '', resolvConf('nameserver 10.0.0.1'));
});

test("another system's keyword and an indented comment are left alone", () => {
  check(resolvConf('lookup file bind', '  # note'));
});
