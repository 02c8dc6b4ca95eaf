import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { configMap } from '../../../support/manifests';

const { check, fix } = testRule('manifest/split-braces');
const holding = (text) => configMap('a', `a: '${text}'`);

test.each(['{ { .Release.Name } }', '{{ .Release.Name } }', '{{ .Release.Name }', '{ .Release.Name }}'])(
  '%s',
  (text) => {
    check(holding(`⟦${text}⟧-secret`));
    fix(holding(`${text}-secret`), 'double', holding('{{ .Release.Name }}-secret'));
  },
);

test.each([
  '{{ .Release.Name }}',
  '{ { 1, 2 } }',
  '{ { .x = 1 } }',
  '{ .items }',
  '{"a": {{ .a }} }',
  '{ {{ .a }}}',
  '{ "a": { {{ .a }} } }',
])('%s is meant', (text) => void check(holding(text)));

test('with no quotes it is a syntax error, and the fix adds them outside a chart', () => {
  const bare = (value) => configMap('a', `a: ${value}`);
  const syntax = testRule('manifest/syntax');
  syntax.check(bare('⟦{ { .size } }⟧'));
  syntax.fix(bare('{ { .size } }'), 'double', bare("'{{ .size }}'"));
  syntax.fix(bare('{ { .Values.size } }'), 'double', bare('{{ .Values.size }}'));
});
