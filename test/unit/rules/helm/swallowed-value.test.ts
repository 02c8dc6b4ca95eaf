import { expect, test } from 'vitest';
import { valueFindings } from '../../../support/helm-values';

const found = (action, value) =>
  valueFindings({ 'web/values.yaml': `web:\n  a: ${value}\n`, 'web/templates/a.yaml': `a: {{ ${action} }}\n` });

test.each([
  ['.Values.web.a | default 1', 0],
  ['default true .Values.web.a', false],
])('%s loses %s', async (text, value) =>
  expect(await found(text, value)).toMatchObject([{ rule: 'helm/swallowed-value', text }]),
);

test.each([
  ['.Values.web.a | default 1', 2],
  ['.Values.web.a | default 0', 0],
  ['.Values.web.a | default 1', '""'],
  ['.Values.web.a | default "auto"', false],
])('%s keeps %s, or takes it for unset on purpose', async (text, value) =>
  expect(await found(text, value)).toEqual([]),
);
