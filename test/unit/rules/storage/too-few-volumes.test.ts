import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { claim, docs, statefulSet, staticClass, storageClass, volume } from '../../../support/manifests';

const { check } = testRule('storage/too-few-volumes');

const disks = ['a', 'b'].map((name) => volume(name, 'storageClassName: local'));

test('counts the replicas of a StatefulSet', () => {
  expect(check(docs(statefulSet('db', '⟦3⟧', 'storageClassName: local'), ...disks))[0]).toMatchObject({
    severity: 'warning',
    message: expect.stringContaining('"data-db-2"'),
  });
  check(docs(statefulSet('db', 2, 'storageClassName: local'), ...disks));
  check(docs(statefulSet('db', 3, 'storageClassName: local'), ...disks, storageClass('local')));
});

test('the last claim loses, for certain only if nothing provisions', () => {
  const claims = ['one', 'two', '⟦three⟧'].map((name) => claim(name, 'storageClassName: local'));
  expect(check(docs(...claims, ...disks, staticClass('local')))[0].severity).toBe('warning');
  expect(check(docs(...claims, ...disks))[0].severity).toBe('info');
});

test('two claims cannot name one volume, but two environments can', () => {
  check(docs(claim('one', 'volumeName: disk'), claim('two', 'volumeName: ⟦disk⟧'), volume('disk')));
  check({
    'prod/a.yaml': claim('one', 'volumeName: disk'),
    'staging/a.yaml': claim('two', 'volumeName: disk'),
    'disk.yaml': volume('disk'),
  });
});

test('the controller prefers fewer access modes to a smaller size', () => {
  const volumes = [
    volume('small', 'accessModes: [ReadWriteOnce, ReadWriteMany]'),
    volume('large', 'capacity: {storage: 9Gi}'),
  ];
  check(
    docs(
      claim('one', 'storageClassName: ""'),
      claim('two', 'storageClassName: ""', 'accessModes: [ReadWriteMany]'),
      ...volumes,
    ),
  );
});

test('a cluster with no fitting volume and no default class leaves a claim Pending', () => {
  expect(check(claim('⟦data⟧'), { live: [] })[0].message).toContain('no default class');
});
