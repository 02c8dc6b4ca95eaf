import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { pod } from '../../../support/manifests';

const { check, fix } = testRule('container/duplicate-variable');
const having = (env) => pod(`containers: [{name: main, image: shop, env: [${env}]}]`);

test('the value that is hidden is reported', () => {
  check(having('{name: ⟦A⟧, value: a}, {name: B, value: a}, {name: A, value: b}'));
});

test('a repeated value, and one that a later entry uses, lose nothing', () => {
  check(having('{name: A, value: a}, {name: A, value: a}'));
  check(having('{name: A, value: a}, {name: A, value: "$(A):b"}'));
});

test('an optional reference leaves the earlier value as a default', () => {
  check(having('{name: A, value: a}, {name: A, valueFrom: {secretKeyRef: {name: s, key: k, optional: true}}}'));
  check(having('{name: ⟦A⟧, value: a}, {name: A, valueFrom: {secretKeyRef: {name: s, key: k}}}'));
});

test('each entry is compared with the last, and the fix keeps that', () => {
  check(having('{name: A, value: a}, {name: ⟦A⟧, value: b}, {name: A, value: a}'));
  fix(having('{name: A, value: a}, {name: A, value: b}'), 'Remove the earlier A', having('{name: A, value: b}'));
});
