import { expect, test } from 'vitest';
import { KnownCluster } from '../../../server/src/kubernetes/cluster/known-cluster';
import { joinedReasons } from '../../../server/src/model/wording';

const pod = (namespace, name, phase = 'Running') => ({ metadata: { namespace, name }, status: { phase } });

test('absence proves something only where all of a kind was listed', () => {
  const known = new KnownCluster();
  known.setList({ kind: 'Node' }, []);
  known.setList({ kind: 'Event', fields: { type: 'Warning' } }, []);
  known.setList({ kind: 'Pod', namespace: 'shop' }, []);
  known.setRefused({ kind: 'Pod', namespace: 'bank' }, { explanation: 'Pods are forbidden.' });
  known.setRefused({ kind: 'Pod', namespace: 'vault' }, { explanation: 'Pods are forbidden.' });
  expect(known.knownKinds()).toEqual(['Node']);
  expect(['shop', 'bank', 'unasked'].map((namespace) => known.knows('Pod', namespace))).toEqual([true, false, false]);
  expect(known.unknown()).toEqual(['Pods are forbidden.']);

  known.setList({ kind: 'Pod' }, []);
  expect(known.knows('Pod', 'bank')).toBe(true);
  expect(known.unknown()).toEqual([]);
});

test('a list replaces its own namespace, and tells only what changed', () => {
  const known = new KnownCluster();
  known.setList({ kind: 'Pod' }, [pod('shop', 'a'), pod('shop', 'b'), pod('shop', 'c'), pod('bank', 'a')]);
  expect(known.setList({ kind: 'Pod', namespace: 'shop' }, [pod('shop', 'a'), pod('shop', 'b', 'Failed')])).toEqual({
    changed: [pod('shop', 'b', 'Failed')],
    removed: [pod('shop', 'c')],
  });
  expect(known.update('Pod', { changed: [pod('bank', 'a')], removed: [pod('shop', 'c')] })).toEqual({
    changed: [],
    removed: [],
  });
  expect(known.setRefused({ kind: 'Pod' }, { explanation: 'Forbidden.' }).removed).toHaveLength(3);
  expect(known.hasListed('Pod')).toBe(false);
});

test('all that a dump lacks is said in one sentence, whatever the others look like', () => {
  const known = new KnownCluster();
  const lacking = (plural) => ({
    explanation: `a and b.json has no ${plural}.`,
    notInDump: { dump: 'a and b.json', plural },
  });
  known.setRefused({ kind: 'Node' }, lacking('nodes'));
  known.setRefused({ kind: 'Pod', namespace: 'shop' }, lacking('pods'));
  known.setRefused({ kind: 'Pod', namespace: 'bank' }, lacking('pods'));
  known.setRefused({ kind: 'Event' }, { explanation: 'The role has no access.' });
  expect(joinedReasons(known.lacks())).toBe(
    'a and b.json has no nodes or pods. Save a dump that includes them. The role has no access.',
  );
});
