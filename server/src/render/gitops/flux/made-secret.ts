// A Secret that an add-on makes, from an object that lists its keys.
import { facts } from '../../../ecosystem/all';
import { plain, type Traced } from '../../../provenance/traced';
import type { Declaration } from '../declaration';
import { kindOf } from '../deployed';
import { nodesIn, textAt } from '../fields';

const MAKERS = facts((product) => product.secretMakers);

/** Each key comes with the place that lists it. Undefined unless one object makes the Secret, with known keys. */
export function madeSecret(
  name: string,
  { cluster, identity }: Declaration,
): { maker: Traced; keys: [string, Traced][] } | undefined {
  const [found, ...others] = MAKERS.flatMap((row) =>
    cluster
      .all(row.kind.split('.')[0]!)
      .filter((object) => kindOf(object) === row.kind && object.identity.namespace === identity.namespace)
      .map((object) => ({ row, maker: object.fields(), own: object.identity.name }))
      .filter(({ maker, own }) => ((row.nameAt && textAt(maker, ...row.nameAt)) || own) === name),
  );
  const keys = others.length === 0 ? found?.row.keys?.(plain(found.maker)!) : undefined;
  if (!found || !keys?.length) return undefined;
  const { maker } = found;
  const nodes = [...nodesIn(maker)];
  const listing = (key: string): Traced =>
    nodes.find(({ from }) => from.path.at(-1) === key) ?? nodes.find(({ content }) => content === key) ?? maker;
  return { maker, keys: keys.map((key) => [key, listing(key)]) };
}
