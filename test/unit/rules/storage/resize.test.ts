import { test } from 'vitest';
import { parse } from 'yaml';
import { testRule } from '../../../support/fixture';
import { claim, storageClass } from '../../../support/manifests';

const { check } = testRule('storage/resize');

const sized = (size) =>
  claim('data, namespace: shop', 'storageClassName: fast', `resources: {requests: {storage: ${size}}}`);
const cluster = (status, expands, serverVersion?) => ({
  serverVersion,
  live: [`${sized('5Gi')}status: ${status}\n`, storageClass('fast', undefined, `allowVolumeExpansion: ${expands}`)].map(
    (text) => parse(text),
  ),
});
const BOUND = '{phase: Bound, capacity: {storage: 2Gi}}';

test('growing needs a Bound claim and a class that allows it', () => {
  check(sized('9Gi'), cluster(BOUND, true));
  check(sized('⟦9Gi⟧'), cluster(BOUND, false));
  check(sized('⟦9Gi⟧'), cluster('{phase: Pending}', true));
});

test("lowering goes by the server's version and the capacity", () => {
  check(sized('3Gi'), cluster(BOUND, true));
  check(sized('⟦2Gi⟧'), cluster(BOUND, true));
  check(sized('⟦3Gi⟧'), cluster(BOUND, true, 'v1.31.2-eks-1'));
});
