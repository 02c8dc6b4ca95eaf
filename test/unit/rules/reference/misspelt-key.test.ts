import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { configMap, docs, pod } from '../../../support/manifests';

const { check } = testRule('reference/misspelt-key');

const reading = (fields) =>
  docs(
    pod(
      `containers: [{name: a, image: b, env: [{name: A, valueFrom: {configMapKeyRef: {name: settings, ${fields}}}}]}]`,
    ),
    configMap('settings', 'LOG_LEVEL: info'),
  );

test('a near miss is a warning, and any other missing key an info', () => {
  expect(check(reading('key: ⟦log-level⟧'))[0].severity).toBe('warning');
  expect(check(reading('key: ⟦COLOUR⟧'))[0].severity).toBe('info');
  check(reading('key: log-level, optional: true'));
});
