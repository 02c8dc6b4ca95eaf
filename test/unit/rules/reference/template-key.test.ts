import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { object } from '../../../support/manifests';

const { check, fix } = testRule('reference/template-key');
const secret = (text, ...more) =>
  object(
    'external-secrets.io/v1',
    'ExternalSecret',
    'a',
    'spec:',
    `  target: {template: {data: {a: '${text}'}}}`,
    '  data: [{secretKey: password, remoteRef: {key: a}}]',
    ...more,
  );

test('a key that is not fetched', () => {
  check(secret('{{ .⟦token⟧ | quote }}:{{ .password }}'));
  fix(secret('{{ .pasword }}'), 'password', secret('{{ .password }}'));
});

test('a key that may come from elsewhere, or may be missing', () => {
  check(secret('{{ .token }}', '  dataFrom: [{extract: {key: a}}]'));
  check(secret('{{ with .password | fromJson }}{{ .token }}{{ end }}'));
});

test('a key without its dot', () => {
  fix(
    secret('{{ .password }}:{{ TOKEN }}', '  dataFrom: [{extract: {key: a}}]'),
    '.TOKEN',
    secret('{{ .password }}:{{ .TOKEN }}', '  dataFrom: [{extract: {key: a}}]'),
  );
  check(secret('{{ .password }}:{{ "{{TOKEN}}" }}'));
  check(secret('{{ TOKEN }}'));
});
