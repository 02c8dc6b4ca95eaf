import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { libraryTree } from '../../../server/src/syntax/library-tree';
import { quickTree } from '../../../server/src/syntax/quick-tree';
import { splitDocuments } from '../../../server/src/syntax/split';
import { CASES } from '../../support/cases';
import { fuzz, holds, soup } from '../../support/properties';

function expectAgreement(text) {
  const tree = quickTree(text);
  if (tree) expect(tree).toEqual(libraryTree(text));
}

test('it reads every plain fixture by itself, as the library does', () => {
  const texts = CASES.flatMap(({ files }) => Object.entries(files)).filter(
    ([name, text]) => !name.endsWith('.conf') && !text.includes('{{'),
  );
  for (const { text } of texts.flatMap(([, text]) => splitDocuments(text)))
    expect(quickTree(text), text).toEqual(libraryTree(text));
});

test.each([
  'a:\n  -\n#note\n    b\n  - c',
  'a:\n  b:\n#note\n    c\n  d: e\n',
  'a: [-f, -]\nb: {c: -}\n',
  'a: b\n  "c" d\n  || e\n',
  'a: >-\n  b\n    c\n  d\n  e\n',
  'a: &x b\nc: *x\n',
  'a: &x\n  b: 1\nc:\n  <<: *x\n  d: [*x, &y {e: f}, *y]\n',
  'a: &x # note\n- &y |\n  b\n- *y\nc: {<<: [{d: 1}]}\n',
])('both read %j', (text) => expect(quickTree(text)).toEqual(libraryTree(text)));

fuzz('anchors, aliases and merges are read as the library reads them, or left to it', () => {
  const anchors = ['&a ', '&a', '&b ', '*a', '*a', '*b', '<<: ', '<<: *a', '\n', '\n', '\n  ', '\n    ', '\r\n'];
  const pieces = [
    ...anchors,
    'k: ',
    'k: ',
    'v',
    '- ',
    ' ',
    ' #c',
    '[',
    ']',
    '{',
    '}',
    ', ',
    ':',
    '"q"',
    '|\n  t',
    '\t',
  ];
  const starts = ['k: ', 'k: &a v\nl: ', 'k: &a\n  m: 1\nl:\n  ', 'k: &a {m: 1}\nl: [', '- &a v\n- ', 'k: &a'];
  holds(20_000, fc.constantFrom(...starts), soup(pieces, 7), (start, rest) => expectAgreement(start + rest));
});

fuzz('whatever it accepts, the library reads the same', () => {
  const pieces = [
    'a',
    'b c',
    '1',
    'k: ',
    'k: ',
    'k:',
    ':',
    '- ',
    '-',
    '\n',
    '\n',
    '\n  ',
    '\n ',
    '\n    ',
    '\r\n',
    ' ',
    '\t',
    ' #c',
    '#',
    '"',
    "'",
    '"q"',
    '\\n',
    '[',
    ']',
    '{',
    '}',
    ', ',
    '?',
    '|\n  ',
    '>-\n  ',
    '\u00a0',
  ];
  holds(
    20_000,
    fc.constantFrom('k: ', 'k:\n  - ', '- k: ', 'k: [', 'k: |\n  a', 'k: >\n  a', 'k: a\n  ', ''),
    soup(pieces, 9),
    (start, rest) => expectAgreement(start + rest),
  );
});

fuzz('so it does for any data in any style', () => {
  const text = soup(['a', 'b', ' ', '\n', ':', '#', "'", '"', '-', 'é', '\t'], 12);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.constant(null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(text, tie('value'), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const style = fc.record({
    indent: fc.integer({ min: 1, max: 4 }),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('any', 'any', 'flow'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_SINGLE', 'QUOTE_DOUBLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED'),
  });
  holds(1000, value, style, fc.constantFrom('\n', '\r\n'), (data, options, lineBreak) => {
    expectAgreement(
      stringify({ data }, { ...options, defaultKeyType: 'PLAIN', lineWidth: 8, minContentWidth: 4 }).replaceAll(
        '\n',
        lineBreak,
      ),
    );
  });
});
