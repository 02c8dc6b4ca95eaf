import { expect, test } from 'vitest';
import { writtenAt } from '../../../server/src/model/as-typed';
import { createWorkspace, uriOf } from '../../support/fixture';

const objectIn = (text) => createWorkspace(text).files.get(uriOf('main.yaml')).objects[0];

test.each([
  ['010', '010'],
  ['1.10 # note', '1.10'],
  ['yes', 'yes'],
  ['&other 0x1F', '0x1F'],
  ['!!int 010', '010'],
  ['*first', '007'],
  ['"a\\tb"', 'a\tb'],
  ['', ''],
  ['[1]', undefined],
])('%s', (value, expected) => {
  expect(writtenAt(objectIn(`apiVersion: v1\nkind: Pod\na: &first 007\nb: ${value}\n`), ['b'])).toBe(expected);
});

test('in an item of a list', () => {
  const object = objectIn('apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: Pod, b: 010}]\n');
  expect([writtenAt(object, ['b']), writtenAt(object, ['c'])]).toEqual(['010', undefined]);
});
