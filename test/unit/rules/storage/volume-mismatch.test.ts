import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { claim, docs, volume } from '../../../support/manifests';

const { check, fix } = testRule('storage/volume-mismatch');

test('reports every reason at once', () => {
  const wanting = claim(
    'data',
    '⟦selector⟧:',
    '  matchLabels: {tier: gold}',
    'volumeMode: ⟦Block⟧',
    'volumeAttributesClassName: ⟦fast⟧',
    'accessModes: ⟦[ReadWriteMany]⟧',
    'resources: {requests: {storage: ⟦2Gi⟧}}',
  );
  expect(check(docs(wanting, volume('disk')))).toHaveLength(5);
});

test('10G is less than 10Gi, and 10240Mi is not', () => {
  const files = (request, capacity) =>
    docs(
      claim('data', `resources: {requests: {storage: ${request}}}`),
      volume('disk', `capacity: {storage: ${capacity}}`),
    );
  expect(check(files('⟦10Gi⟧', '10G'))[0].message).toContain('counts in thousands');
  fix(files('10Gi', '10G'), 'Request 10G', files('10G', '10G'));
  check(files('10Gi', '10240Mi'));
  check(files('⟦"9007199254740993"⟧', '"9007199254740992"'));
});

test('a name skips the selector, and names on both sides skip everything', () => {
  check(docs(claim('data', 'volumeName: disk', 'selector: {matchLabels: {a: b}}'), volume('disk')));
  check(
    docs(
      claim('data', 'volumeName: disk', 'volumeMode: Block'),
      volume('disk', 'claimRef: {name: data, namespace: shop}'),
    ),
  );
});

test('the attributes class counts only from 1.34', () => {
  check(docs(claim('data', 'volumeAttributesClassName: fast'), volume('disk')), { version: '1.33' });
});
