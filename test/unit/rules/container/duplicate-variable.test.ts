import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { pod } from '../../../support/manifests';

const { check } = testRule('container/duplicate-variable');
const having = (env) => pod(`containers: [{name: main, image: shop, env: [${env}]}]`);

test('the value that is hidden is reported', () => {
  check(having('{name: ⟦A⟧, value: a}, {name: B, value: a}, {name: A, value: b}'));
});

test('a repeated value, and one that a later entry uses, lose nothing', () => {
  check(having('{name: A, value: a}, {name: A, value: a}'));
  check(having('{name: A, value: a}, {name: A, value: "$(A):b"}'));
});
