import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { facts, PRODUCTS } from '../../server/src/ecosystem/all';
import { anyOf } from '../../server/src/ecosystem/patterns';

test('each file is one product, with a name of its own and at least one fact', () => {
  expect(new Set(PRODUCTS.map(({ name }) => name)).size).toBe(readdirSync('server/src/ecosystem/products').length);
  const statesNothing = (product: object) => Object.keys(product).every((key) => ['name', 'source'].includes(key));
  expect(PRODUCTS.filter(statesNothing)).toEqual([]);
});

test('no kind has two rows of one sort, since only one would be read', () => {
  for (const sort of ['secretMakers', 'spreaders', 'accountMakers', 'workloads', 'scalers'] as const) {
    const kinds = facts<{ kind: string }>((product) => product[sort]).map(({ kind }) => kind);
    expect(kinds).toEqual([...new Set(kinds)]);
  }
});

test('the annotation that keeps a node survives trimming', () => {
  const autoscalers = facts((product) => product.nodeAutoscaler).filter(({ keepsNode }) => keepsNode);
  expect(autoscalers).not.toEqual([]);
  expect(autoscalers.filter((each) => !each.keepsNode!.startsWith(each.annotationPrefix!))).toEqual([]);
});

test('a word of a product is matched as it is written', () => {
  const pattern = new RegExp(`^${anyOf(['file.csi', 'efs'])}$`);
  expect(['file.csi', 'efs', 'file-csi', 'refs'].map((word) => pattern.test(word))).toEqual([true, true, false, false]);
});
