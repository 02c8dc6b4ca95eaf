import { expect, test } from 'vitest';
import { analyse, testRule } from '../../../support/fixture';
import { configMap, object } from '../../../support/manifests';

const { check } = testRule('manifest/embedded-syntax');
const holding = (key, text) => configMap('a', `${key}: |`, ...text.split('\n').map((line) => `  ${line}`));

test.each([
  ['a.yaml', 'a: "{{TOKEN}}"\nb: c: d', 7],
  ['a.yml', 'a: 1\n---\nb:\n    c: 1\n  d: 2', 10],
  ['a.json', '{\n  "a": 1,\n  "b": "c"\n  "d": 2\n}', 9],
])('%s does not parse', (key, text, line) =>
  expect(analyse(holding(key, text))).toMatchObject([{ rule: 'manifest/embedded-syntax', line }]),
);

test.each([
  ['a.yaml', 'a: !secret b\nc: !include d.yaml\na: again'],
  ['a.yaml', 'a: {{TOKEN}}/b\nc: [${D}]'],
  ['a.yaml', 'a:\n{{ if .b }}\n  c: d\n{{ end }}'],
  ['a.yaml', 'a: b\n$MORE'],
  ['a.json', '{\n  // why: so\n\t"a": "http://b", /* c */\n}'],
  ['a.json', '{"a": 1}\n{"a": 2}'],
  ['a.json', '{"a": ${B}}'],
  ['a.txt', 'a: b: c'],
])('%s may hold %j', (key, text) => void check(holding(key, text)));

test("an ExternalSecret's template holds files too", () => {
  const found = (text) =>
    analyse(
      object(
        'external-secrets.io/v1',
        'ExternalSecret',
        'a',
        `spec: {target: {template: {data: {a.yaml: ${JSON.stringify(text)}}}}}`,
      ),
    ).filter(({ rule }) => rule === 'manifest/embedded-syntax');
  expect(found('a: {{ .a }}\nb\n  c: d\n')).toHaveLength(1);
  expect(found('a: {{ .a | quote }}\nb: {{ `{{ c }}` }}\n')).toEqual([]);
});
