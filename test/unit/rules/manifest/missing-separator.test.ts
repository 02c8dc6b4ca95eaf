import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';

const { check, fix } = testRule('manifest/missing-separator');
const object = (kind) => `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: web\n`;
const marked = (kind) => object(kind).replace('apiVersion', '⟦apiVersion⟧');

test('names the object that is lost', () => {
  const found = check(object('Namespace') + marked('ServiceAccount') + marked('ConfigMap'));
  expect(found.map(({ message }) => /the "(\w+)" above/.exec(message)[1])).toEqual(['Namespace', 'ServiceAccount']);
});

test('is found after a definition whose body is otherwise skipped', () => {
  check(`apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n${marked('Namespace')}`);
});

test('leaves other YAML alone', () => {
  check('kind: a\nmetadata: 1\nkind: b\nmetadata: 2\n');
});

test('the separator goes above the comments of the second object', () => {
  const before = `${object('Namespace')}\n# the account\n${object('ServiceAccount')}`.replaceAll('\n', '\r\n');
  expect(fix(before, 'Add', before.replace('# the', '---\r\n# the')).safe).toBe(true);
});
