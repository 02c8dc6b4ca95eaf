import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { defaultClass, docs, storageClass } from '../../../support/manifests';

const { check, fix } = testRule('storage/default-class');

test('two defaults conflict in one folder, and not across environments', () => {
  const two = docs(defaultClass('a', '⟦"true"⟧'), defaultClass('b', '⟦"true"⟧'));
  expect(check(two)[0].severity).toBe('warning');
  expect(check(two, { version: '1.25' })[0].message).toContain('2 default StorageClasses were found');
  check({ 'aws/a.yaml': defaultClass('a'), 'gcp/b.yaml': defaultClass('b') });
});

test.each(['true', '"True"', '"yes"'])('%s becomes "true"', (value) => {
  check(defaultClass('a', `⟦${value}⟧`));
  fix(defaultClass('a', value), 'true', defaultClass('a'));
});

test('a misspelt key and a label do nothing', () => {
  check(storageClass('a, annotations: {⟦storageclass.kubernetes.io/is-default⟧: "true"}'));
  check(storageClass('a, labels: {⟦storageclass.kubernetes.io/is-default-class⟧: "true"}'));
});
