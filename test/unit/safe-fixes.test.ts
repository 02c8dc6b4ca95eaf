import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { defineRule } from '../../server/src/model/rule';
import { remove, renameKey, set } from '../../server/src/syntax/edit';
import { analyse, fixEverything } from '../support/fixture';
import { hastyRule, offered } from '../support/hasty-rule';
import { pod, proxyConfig, proxyConfigMap } from '../support/manifests';

test.each([
  ['a list that is written anew', pod('a:', '- x,y # ours', '- z'), set(['spec', 'a'], ['x', 'y', 'z'])],
  ['an embedded file', proxyConfigMap(proxyConfig('a:', '  b: x # ours', '  c: z')), set(['a'], [{ b: 'x', c: 'z' }])],
])('a fix that deletes a comment is not safe: %s', (_, text, edit) => {
  expect(offered(text, edit).safe).toBe(false);
  expect(offered(text.replace(' # ours', ''), edit).safe).toBe(true);
});

test('a fix that would change an unrelated alias is not offered', () => {
  expect(offered(pod('a: &x one', 'b: *x'), set(['spec', 'a'], 'two'))).toBeUndefined();
  expect(offered(pod('a: &x one', 'b: {c: *x}'), set(['spec', 'a'], 'two'))).toBeUndefined();
  const embedded = proxyConfigMap(proxyConfig('a: {b: &x one}', 'c: *x'));
  expect(offered(embedded, set(['a', 'b'], 'two'))).toBeUndefined();
});

test('one that changes the same field through an alias says so, and is not safe', () => {
  const fix = offered(pod('a: &x {mode: one}', 'b: *x'), set(['spec', 'a', 'mode'], 'two'));
  expect(fix).toMatchObject({ title: 'Fix, here and in its aliases', safe: false });
});

test('a scalar is wrapped in a list with its anchor, so that its aliases stay scalars', () => {
  const fix = offered(pod('a: &x one', 'b: {c: *x}'), set(['spec', 'a'], ['one']));
  expect(fix).toMatchObject({ safe: true, text: pod('a: [&x one]', 'b: {c: *x}') });
});

const item = (name) => ({ apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec: { a: 'one\n', b: [name] } });
const items = ['first', 'second', 'third'].map(item);
const LISTS = {
  YAML: stringify({ apiVersion: 'v1', items, kind: 'List' }).replaceAll('kind: Pod', 'kind: Pod # ours'),
  'YAML with CRLF': stringify({ apiVersion: 'v1', kind: 'List', items }, { indentSeq: false }).replaceAll('\n', '\r\n'),
  JSON: JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }, null, 2),
  'JSON on one line': JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }),
};

test.each(Object.keys(LISTS))('a fix in a List changes its own item alone: %s', (form) => {
  const edits = [remove(['spec', 'a']), set(['spec', 'c'], { d: 'two' })];
  const rule = defineRule({
    id: 'test/any',
    severity: 'error',
    kinds: ['Pod'],
    reads: 'object',
    check: () => [{ message: 'Wrong.', fixes: [{ title: 'Fix', safe: true, edits }] }],
  });
  const findings = analyse(LISTS[form], { rules: [rule] });
  expect(findings).toHaveLength(3);
  for (const [index, { fixes }] of findings.entries()) {
    const spec = { b: items[index].spec.b, c: { d: 'two' } };
    expect(parse(fixes[0].apply()['main.yaml']).items).toEqual(items.with(index, { ...items[index], spec }));
  }
});

test.each(Object.keys(LISTS))('and is proven on that item: %s', (form) => {
  const typed = LISTS[form].replaceAll('metadata', 'metaData');
  const rule = hastyRule((object) => ('metaData' in object.data ? [[renameKey(['metaData'], 'metadata')]] : []));
  expect(fixEverything(typed, 'main.yaml', { rules: [rule] })).toBe(LISTS[form]);
});
