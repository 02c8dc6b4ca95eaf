// How server-side apply merges a list or a map.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go:
//   ValidateCustomResourceDefinitionOpenAPISchema, validateMapListKeysMapSet.
import type { Field } from '../field';
import { isNode, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE } from './keywords';

/** Says whether the field has the value that another keyword calls for. */
export function mustEqual(field: Field, expected: string, words: string): boolean {
  if (field.isEmpty) field.required(words, { supported: [expected] });
  else if (field.text !== expected) field.invalid(words, { supported: [expected] });
  return field.text === expected;
}

function checkSet(items: Field): void {
  const words = `must be atomic as item of a list with ${LIST_TYPE}=set`;
  const type = items.get('type').text;
  if (type === 'array') mustEqual(items.get(LIST_TYPE).or('atomic'), 'atomic', words);
  if (type === 'object') mustEqual(items.get(MAP_TYPE), 'atomic', words);
}

function checkMapKeys(keys: Field, items: Field): void {
  if (!mustEqual(items.get('type'), 'object', `must be object if parent array's ${LIST_TYPE} is map`)) return;
  const supported = items.get('properties').entries.map(({ name }) => name);
  const required = items.get('required').items.map(({ text }) => text);
  const seen = new Set<string>();
  for (const key of keys.items) {
    const property = items.get('properties', key.text);
    const [type, nullable] = [property.get('type'), property.get('nullable')];
    const isKey = `this property is in ${LIST_MAP_KEYS}`;
    if (seen.has(key.text)) key.invalid('must not contain duplicate entries');
    else if (!supported.includes(key.text)) key.invalid('entries must all be names of item properties', { supported });
    else if (type.text === 'array' || type.text === 'object') {
      type.invalid(`must be a scalar type if parent array's ${LIST_TYPE} is map`);
    } else if (nullable.isTrue) nullable.forbidden(`${isKey}, so it cannot be nullable`);
    else if (!required.includes(key.text) && !property.get('default').isSet) {
      property.get('default').required(`${isKey}, so it must have a default or be a required property`);
    }
    seen.add(key.text);
  }
}

export function checkListAndMapTypes(node: Field): void {
  const [mapType, listType, keys] = [node.get(MAP_TYPE), node.get(LIST_TYPE), node.get(LIST_MAP_KEYS)];
  if (mapType.isSet && mapType.oneOf(['atomic', 'granular'])) {
    mustEqual(node.get('type'), 'object', `must be object if ${MAP_TYPE} is specified`);
  }
  if (listType.isSet && !listType.oneOf(['atomic', 'set', 'map'])) return;
  if (!keys.isEmpty && !mustEqual(listType, 'map', `must be map if ${LIST_MAP_KEYS} is non-empty`)) return;
  if (!listType.isSet || !mustEqual(node.get('type'), 'array', `must be array if ${LIST_TYPE} is specified`)) return;
  const items = node.get('items');
  if (listType.text === 'atomic' || !isNode(items)) return;
  const nullable = items.get('nullable');
  if (nullable.isTrue) nullable.forbidden(`cannot be nullable when ${LIST_TYPE} is ${listType.text}`);
  if (listType.text === 'set') checkSet(items);
  else if (keys.require(`must not be empty if ${LIST_TYPE} is map`)) checkMapKeys(keys, items);
}
