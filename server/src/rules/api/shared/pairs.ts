// Lists of names and values, such as `env`, written as Compose files and shells write them.
import type { Path, Value, ValueMap } from '../../../data';
import type { Schema } from '../../../kubernetes/api/schema';
import type { KubeObject } from '../../../model/object';
import { writtenAt } from '../../../model/as-typed';

export const isPair = ({ properties }: Schema): boolean => Boolean(properties?.name && properties.value);

export const isVariable = (name: string): boolean => /^[A-Z_][A-Z\d_]*$/.test(name);

/** These keys of the map at a path, as pairs. Undefined if one holds a map or a list. */
export function pairsAt(object: KubeObject, path: Path, names: string[]): ValueMap[] | undefined {
  const values = names.map((name) => writtenAt(object, [...path, name]));
  return values.includes(undefined) ? undefined : names.map((name, index) => ({ name, value: values[index]! }));
}

/** `PORT=80` as a pair. As in a shell, quotes around the value are not part of it. */
export function assignment(text: Value | undefined): { name: string; value: string } | undefined {
  const [, name, value = ''] = /^([\w.-]+)(?: = |=)([^]*)$/.exec(typeof text === 'string' ? text : '') ?? [];
  return name === undefined ? undefined : { name, value: value.replace(/^"([^"]*)"$|^'([^']*)'$/, '$1$2') };
}
