// The type that `self` has in a rule.
// Follows staging/src/k8s.io/apiserver/pkg/cel/common/schemas.go: SchemaDeclType.
// Follows staging/src/k8s.io/apiserver/pkg/cel/escaping.go: Unescape.
import { at, isMap, mapAt, stringAt, type Value } from '../../../../data';
import { BOOL, DYN, INT, STRING, struct, type Type } from '../expressions/types';
import { EMBEDDED, INT_OR_STRING } from './keywords';

const SCALARS = new Map<string | undefined, Type>([
  ['boolean', BOOL],
  ['integer', INT],
  ['number', { kind: 'double' }],
  ['string', STRING],
]);
const FORMATS_WITH_OWN_TYPE = ['byte', 'date', 'date-time', 'duration'];
const ESCAPES: Record<string, string> = { underscores: '__', dot: '.', dash: '-', slash: '/' };

const NAMES = new Map([
  ['name', STRING],
  ['generateName', STRING],
]);
const HEADER = new Map([
  ['apiVersion', STRING],
  ['kind', STRING],
  ['metadata', struct(NAMES)],
]);

const unescape = (name: string): string => name.replace(/__([a-z]+)__/g, (_, word: string) => ESCAPES[word] ?? word);

export function selfType(schema: Value | undefined, isRoot = false): Type {
  const [type, additional] = [stringAt(schema, 'type'), at(schema, 'additionalProperties')];
  if (at(schema, INT_OR_STRING) === true) return DYN;
  if (type === 'string' && FORMATS_WITH_OWN_TYPE.includes(stringAt(schema, 'format') ?? '')) return DYN;
  if (type === 'array') return { kind: 'list', item: selfType(at(schema, 'items')) };
  if (type !== 'object') return SCALARS.get(type) ?? DYN;
  if (isMap(additional)) return { kind: 'map', item: selfType(additional) };
  if (additional != null) return DYN;
  const isResource = isRoot || at(schema, EMBEDDED) === true;
  return {
    kind: 'object',
    field(name) {
      const property = mapAt(schema, 'properties', unescape(name)) ?? mapAt(schema, 'properties', name);
      // An embedded resource may specify more of its metadata.
      const isImplied = isResource && HEADER.has(name) && (isRoot || !property);
      return isImplied ? HEADER.get(name) : property && selfType(property);
    },
  };
}
