import { expect, test } from 'vitest';
import { valueFindings } from '../../../support/helm-values';

const chart = (line) => `a: {{ .Values.db.host }}\n  b: ${line}\n`;
const found = (line, more = '') =>
  valueFindings({ 'web/values.yaml': `db:\n  host: a\n${more}`, 'web/templates/a.yaml': chart(line) });

test('a template misspells a value', async () => {
  expect(await found('{{ .Values.db.hsot | quote }}')).toMatchObject([
    {
      rule: 'helm/unset-value',
      text: 'hsot',
      fixes: { 'Change to host': chart('{{ .Values.db.host | quote }}') },
    },
  ]);
});

test.each([
  ['{{ .Values.db.host }}'],
  ['{{ .Values.db.suffix }}'],
  ['{{ .Values.db.hosts | default "a" }}'],
  ['{{ if .Values.db.hosts }}{{ .Values.db.hosts }}{{ end }}'],
  ['{{ .Values.db.hosts }}', '  # hosts: a,b\n'],
  ['{{/* {{ .Values.db.hsot }} */}}'],
])('%s is set, or optional', async (line, more?) => expect(await found(line, more)).toEqual([]));
