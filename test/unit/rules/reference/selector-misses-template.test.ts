import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { deployment } from '../../../support/manifests';

const { check } = testRule('reference/selector-misses-template');

test('names the label that differs, and changes the template first', () => {
  const [found] = check(deployment('web', ['selector: {matchLabels: {app: ⟦api⟧}}']));
  expect(found.message).toMatch(/"api".*"web"/);
  expect(found.fixes[0].apply()['main.yaml']).toContain('labels: {app: api');
});

test('a template value is unknown', () => {
  check(deployment('web', ['selector: {matchLabels: {app: "${APP}"}}']));
});
