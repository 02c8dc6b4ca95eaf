import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';

const { check } = testRule('manifest/duplicate-key');
const configMap = (data) => `apiVersion: v1\nkind: ConfigMap\ndata:\n${data}`;

test('quotes the value that is lost and points to the one that wins', () => {
  const [found] = check(configMap('  ⟦mode⟧: fast\n  other: x\n  mode: slow\n'));
  expect(found).toMatchObject({ severity: 'warning', tags: ['unnecessary'], related: [{ text: 'mode' }] });
  expect(found.message).toContain('"fast"');
});

test('a repeat of the same value is an info', () => {
  expect(check(configMap('  ⟦mode⟧: fast\n  mode: fast\n'))[0].severity).toBe('info');
});

test('keys that kubectl renames to the same name collide', () => {
  check(configMap('  ⟦on⟧: a\n  yes: b\n'));
});

test('overriding a merged key, or branches of a template, are no repeat', () => {
  check(configMap('  <<: {mode: fast}\n  mode: slow\n'));
  check(configMap('{{- if .Values.fast }}\n  mode: fast\n{{- else }}\n  mode: slow\n{{- end }}\n'));
});

test('a lost value that a template decides is quoted as an action', () => {
  expect(check(configMap('  ⟦mode⟧: {{ .Values.mode }}\n  mode: slow\n'))[0].message).toContain('"{{…}}"');
});
