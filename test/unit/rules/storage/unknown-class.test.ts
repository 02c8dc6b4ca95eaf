import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { testRule } from '../../../support/fixture';
import { claim, docs, storageClass } from '../../../support/manifests';

const { check, fix } = testRule('storage/unknown-class');

test('corrects a near miss, and leaves other names alone', () => {
  fix(
    docs(claim('data', 'storageClassName: standrad'), storageClass('standard')),
    'Change to',
    docs(claim('data', 'storageClassName: standard'), storageClass('standard')),
  );
  check(docs(claim('data', 'storageClassName: gp3'), storageClass('gp2')));
});

test('the cluster makes it definite, unless classes are forbidden', () => {
  const live = [parse(storageClass('gp2'))];
  expect(check(claim('data', 'storageClassName: ⟦gp3⟧'), { live })[0]).toMatchObject({
    severity: 'error',
    message: expect.stringContaining('in prod'),
  });
  check(claim('data', 'storageClassName: gp3'), { live: [], knownKinds: ['PersistentVolume'] });
});
