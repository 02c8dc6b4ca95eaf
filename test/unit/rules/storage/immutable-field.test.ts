import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { testRule } from '../../../support/fixture';
import { claim, docs, statefulSet, storageClass, volume } from '../../../support/manifests';

const { check } = testRule('storage/immutable-field');

const live = (text) => ({ live: [parse(text)] });

test('a claim keeps its class, and the message names the context', () => {
  const cluster = live(`${claim('data, namespace: shop', 'storageClassName: gp2')}status: {phase: Bound}\n`);
  expect(check(claim('data, namespace: shop', 'storageClassName: ⟦gp3⟧'), cluster)[0]).toMatchObject({
    severity: 'error',
    message: expect.stringContaining('shop of prod has "gp2"'),
  });
  expect(check(claim('data', 'storageClassName: ⟦gp3⟧'), cluster)[0].severity).toBe('warning');
  check(claim('data, namespace: shop'), cluster);
});

test('a volume keeps its source, whatever defaults the server added, and a class its provisioner', () => {
  const cluster = live(volume('disk', 'hostPath: {path: /a, type: ""}'));
  check(volume('disk', 'capacity: {storage: 5Gi}'), cluster);
  check(volume('disk', 'hostPath: ⟦{path: /b}⟧'), cluster);
  check(storageClass('fast', '⟦other.example.com⟧', 'allowVolumeExpansion: true'), live(storageClass('fast')));
});

test('a StatefulSet keeps its templates', () => {
  const set = statefulSet('db', 1, 'storageClassName: fast');
  check(docs(set.replace('1Gi', '⟦2Gi⟧'), storageClass('fast')), live(set));
  check(docs(set.replace('1Gi', '1024Mi'), storageClass('fast')), live(set));
});
