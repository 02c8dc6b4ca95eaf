import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { asMarkdownText, asYamlComment, withoutIcons } from '../../../client/src/plain-text';

test('icon syntax is escaped and other text is kept', () => {
  expect(withoutIcons('$(check) prod $(sync~spin) $5 (eu)')).toBe('\\$(check) prod \\$(sync~spin) $5 (eu)');
});

test('links, HTML and emphasis are escaped', () => {
  expect(asMarkdownText('[a](b:c) <i> *é*')).toBe('\\[a\\]\\(b\\:c\\) \\<i\\> \\*é\\*');
});

test.each(['\n', '\r\n', '\r'])('no line of a message becomes YAML, with %j between lines', (end) => {
  expect(parse(asYamlComment(`helm failed:${end}kind: Pod`))).toBeNull();
});
