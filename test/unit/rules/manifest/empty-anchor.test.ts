import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { object } from '../../../support/manifests';

const { check } = testRule('manifest/empty-anchor');
const widget = (...lines) => object('example.test/v1', 'Widget', 'a', 'spec:', ...lines.map((line) => `  ${line}`));

test('an anchor with no value', () => {
  check(widget('a: ⟦&secret⟧', 'b: *secret'));
  check(widget('a:', '  - name: ⟦&secret⟧ # why', '', '    key: k', 'b: [*secret]'));
});

test.each([
  [['a: &secret web', 'b: *secret']],
  [['a: &secret', '  c: d', 'b: *secret']],
  [['a: &secret', '- c', 'b: *secret']],
  [['a: &secret', '  # c: d', 'b: *secret']],
  [['a: &secret', 'b: c']],
  [['a: |', '  b: &secret', '  c: *secret']],
])('%j is meant', (lines) => void check(widget(...lines)));
