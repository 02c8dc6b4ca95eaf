import { stringAt, type Value } from '../../data';
import { facts } from '../../ecosystem/all';
import type { Index } from '../../model/scope';

const SECRET_MAKERS = facts((product) => product.secretMakers);

/** Custom resources that have a controller make a Secret. */
export const secretMakers: Index = {
  kinds: SECRET_MAKERS.map(({ kind }) => kind),
  keys: ({ data }) => [secretNameOf(data)],
};

/** Of the Secret that one of the `secretMakers` makes. A field borrowed from another maker still says what was meant. */
export function secretNameOf(maker: Value | undefined): string {
  const own = SECRET_MAKERS.filter(({ kind }) => kind.startsWith(`${stringAt(maker, 'kind')}.`));
  const names = [...own, ...SECRET_MAKERS].map(({ nameAt }) => nameAt && stringAt(maker, ...nameAt));
  return names.find((name) => name !== undefined) ?? stringAt(maker, 'metadata', 'name') ?? '';
}
