import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { testRule } from '../../../support/fixture';
import { claim, docs, volume } from '../../../support/manifests';

const { check, fix } = testRule('storage/volume-released');

const stale = (...lines) => volume('disk', 'claimRef: {name: data, namespace: shop, uid: ⟦old⟧}', ...lines);

test('the fix removes the uid and keeps the name', () => {
  check(docs(stale(), claim('data')));
  fix(stale(), 'claimRef.uid', volume('disk', 'claimRef: {name: data, namespace: shop}'));
});

test('under Delete, the message and every fix speak of the data', () => {
  const [{ message, fixes }] = check(stale('persistentVolumeReclaimPolicy: Delete'));
  expect(message).toContain('delete its data');
  expect(fixes.map(({ title }) => title)).toEqual([
    expect.stringContaining('Retain'),
    expect.stringContaining('deletes the data'),
  ]);
});

test('a dump of a bound pair is quiet', () => {
  check(docs(stale().replace(/[⟦⟧]/g, ''), claim('data, uid: old', 'volumeName: disk')));
});

test("the cluster's claimRef outlives a file that has none", () => {
  const live = [parse(stale().replace(/[⟦⟧]/g, ''))];
  expect(check(docs(volume('disk'), claim('data', 'volumeName: ⟦disk⟧')), { live })[0].message).toContain(
    'in prod is Released',
  );
});
