import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';

const { check, fix } = testRule('container/image');
const pod = (image) =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n    - name: a\n      image: ${image}\n`;
const HASH = 'ab'.repeat(32);

test.each([
  ['quay.io//team/web:v1', 'quay.io/team/web:v1'],
  ['https://quay.io/team/web', 'quay.io/team/web'],
  ['ghcr.io/Team/web:RC1', 'ghcr.io/team/web:RC1'],
  ['web::1', 'web:1'],
  [`web:sha256:${HASH}`, `web@sha256:${HASH}`],
  [`web@${HASH}`, `web@sha256:${HASH}`],
])('%s becomes %s', (written, meant) => {
  check(pod(`⟦${written}⟧`));
  fix(pod(written), 'Change', pod(meant));
  check(pod(meant));
});

test.each([
  ['"web:"', 'A tag'],
  ['web:1.0+build', 'A tag'],
  ['web@sha256:abc', 'A digest'],
  ['host:port/web', 'A registry'],
  ['team/web-', 'A repository'],
])('%s has no likely cure', (written, words) => {
  expect(check(pod(`⟦${written}⟧`))).toMatchObject([{ message: expect.stringContaining(words), fixes: [] }]);
});

test.each([
  'localhost:5000/a__b/c--d.e:_1',
  '"[2001:db8::1]:5000/web"',
  'Registry/web',
  `web:1@sha256:${HASH}`,
  '<image>',
  'gcr.io/PROJECT_ID/web',
  'ko://example.com/web',
  'web:${TAG}',
  '" "',
])('%s is valid, or is filled in later', (image) => void check(pod(image)));
