import { expect, test } from 'vitest';
import { readDocument } from '../../../server/src/syntax/document';
import { analyse } from '../../support/fixture';
import { claim, docs, volume } from '../../support/manifests';
import { KUBECTL_READS, KUBECTL_REFUSES } from '../../support/yaml-forms';

const read = (text) => readDocument(text).value;

test.each(
  Object.entries({
    yes: true,
    OFF: false,
    n: false,
    yEs: 'yEs',
    '~': null,
    '0644': 420,
    '0o644': 420,
    '089': 89,
    '0x1F': 31,
    '1_000': 1000,
    '1e3': 1000,
    '1.10': 1.1,
    '22:22': '22:22',
    '2001-01-01': '2001-01-01',
    '!!str 1': '1',
    '!Ref a': 'a',
  }),
)('%s reads as kubectl reads it', (written, value) => expect(read(`a: ${written}`)).toEqual({ a: value }));

test('merges apply in document order', () => {
  expect(read('a: &a {x: 1, y: 1}\nb: &b {x: 2}\nc:\n  y: 3\n  <<: [*a, *b]\n').c).toEqual({ x: 1, true: 1 });
  expect(read('a: &a {x: 1}\nc:\n  <<: *a\n  x: 3\n').c).toEqual({ x: 3 });
});

const objects = [claim('data', 'storageClassName: fast'), volume('disk', 'storageClassName: manual')];
const json = objects.map((text) => JSON.stringify(read(text), null, '\t'));
const asItem = (text) => text.replace(/^(?=.)/gm, '  ').replace(' ', '-');

test.each(
  Object.entries({
    'a List': `apiVersion: v1\nkind: List\nitems:\n${objects.map(asItem).join('')}`,
    'typed lists': docs(
      ...objects.map(
        (text) =>
          `apiVersion: v1\nkind: ${read(text).kind}List\nitems:\n${asItem(text.replace(/^(apiVersion|kind).*\n/gm, ''))}`,
      ),
    ),
    'concatenated JSON': json.join('\n'),
    'JSON with separators': json.join('\n---\n'),
    'indented documents': docs(...objects.map((text) => text.replace(/^(?=.)/gm, '   '))),
    'empty documents and commented separators': `---\n# none\n---#c\n${objects.join('--- # next\n')}---`,
    'an anchor': docs(claim('data, labels: {tier: &tier fast}', 'storageClassName: *tier'), objects[1]),
  }),
)('%s give the same finding, and its fix works', (_form, text) => {
  const findings = analyse(text);
  expect(findings.map(({ rule }) => rule)).toEqual(['storage/class-mismatch']);
  expect(analyse(findings[0].fixes[0].apply())).toEqual([]);
});

test("a sed script's placeholders make a template, not a syntax error", () => {
  expect(analyse(claim('data', 'storageClassName: @CLASS@', 'volumeMode: %MODE%'))).toEqual([]);
});

test.each(KUBECTL_READS)('like kubectl, it reads %j', (text, value) => {
  expect(readDocument(text)).toMatchObject({ value, problems: [] });
});

test.each(KUBECTL_REFUSES)('like kubectl, it refuses %j', (marked, message) => {
  const span = { start: marked.indexOf('⟦'), end: marked.indexOf('⟧') - 1 };
  expect(readDocument(marked.replace(/[⟦⟧]/g, '')).problems).toMatchObject([
    { span, message: expect.stringContaining(message) },
  ]);
});

test('JSON keeps the escapes that YAML lacks', () => {
  expect(readDocument('{"a": "\\/\\ud83d\\ude00"}')).toMatchObject({ value: { a: '/😀' }, problems: [] });
});
