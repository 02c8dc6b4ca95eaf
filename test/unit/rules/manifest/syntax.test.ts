import { expect, test } from 'vitest';
import { analyse, testRule } from '../../../support/fixture';

const { check } = testRule('manifest/syntax');
const configMap = (rest) => `apiVersion: v1\nkind: ConfigMap\n${rest}`;
const syntaxErrors = (text) => analyse(text).filter(({ rule }) => rule === 'manifest/syntax');

test.each([
  ['a separator with content', `⟦--- !!map⟧\n${configMap('')}`],
  ['four dashes', `⟦----⟧\n${configMap('')}`],
  ['a directive', `⟦%YAML 1.2⟧\n---\n${configMap('')}`],
  ['a leading colon in brackets', configMap('data: {a: ⟦::1⟧}\n')],
  ['infinity', configMap('data:\n  a: ⟦.inf⟧\n')],
  ['an anchor of another document', `${configMap('data: &shared {}\n')}---\n${configMap('data: ⟦*shared⟧\n')}`],
  ['an alias cycle', configMap('data: &loop\n  a: ⟦*loop⟧\n')],
  ['a merge conflict', configMap('⟦<<<<<<< HEAD⟧\ndata: {a: b}\n=======\ndata: {a: c}\n>>>>>>> other\n')],
])('%s', (_, text) => {
  check(text);
});

test.each([
  ['an unclosed quote', 'data:\n  a: "open\n  b: c\n'],
  ['a variable that slid out of a script', 'data:\n  run: |\n    cd /\n$COMMAND\n    exit\n'],
  ['tab indentation', 'data:\n\ta: b\n'],
  ['a value that ends in a colon', 'data:\n  a: fd00::\n'],
])('%s gives one error', (_, rest) => {
  expect(syntaxErrors(configMap(rest))).toHaveLength(1);
});

test('an error inside an embedded configuration lands in the outer file', () => {
  check(configMap('data:\n  config.conf: |\n    kind: KubeProxyConfiguration\n    nodePortAddresses: [⟦::/0⟧]\n'));
});

test.each([
  ['other YAML', 'services:\n  web: "open\n'],
  ['a Go template', configMap('metadata:\n  name: {{ include "name" . }}\n  {{- with .Values.labels }}\n')],
  ['an action right after a colon', configMap('data:{{ include "data" . | nindent 2 }}\nmetadata: {name: a}\n')],
  ['an action right after a bar', configMap('data:\n  a: |{{ text | indent(4) }}\n')],
  ['a Jinja template', configMap('{% if x %}\ndata: {a: "{{ b }}"}\n{% endif %}\n')],
  ['a block that envsubst fills in', configMap('data:\n  ca.crt: |\n$CA_CERTIFICATE\n  mode: strict\n')],
  ['a Flux variable in brackets', configMap('data: {a: ${VALUE}}\n')],
])('%s is left alone', (_, text) => {
  check(text);
});

test.each([
  ['Markdown code fence', `⟦\`\`\`yaml⟧\n${configMap('')}\`\`\`\n`],
  ['no-break space', configMap('metadata:⟦\u00A0⟧{}\ndata: {}\n')],
  ['JSON has no comments', '⟦// web⟧\r\n{\n  "apiVersion": "v1",\n  "kind": "ConfigMap"\n}\n'],
  ['CR with no LF', `⟦---⟧\n${configMap('')}`.replaceAll('\n', '\r')],
])('the message names the cause: %s', (cause, text) => {
  expect(check(text)[0].message).toContain(cause);
});

test('a no-break space in a string is not blamed for an error elsewhere', () => {
  expect(syntaxErrors(configMap('data:\n  a: "Prix:\u00A05"\n  b: "open\n'))[0].message).not.toContain('no-break');
});
