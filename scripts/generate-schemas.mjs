// Writes the structure of Kubernetes' own kinds, with no descriptions. docs/development.md says where the input is from.
// usage: node scripts/generate-schemas.mjs FOLDER, where FOLDER/1.NN holds that version's OpenAPI 2 or 3 documents.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const OUTPUT = new URL('../server/src/kubernetes/api/schemas.jsonl', import.meta.url);
/** These decode themselves, so their OpenAPI says little. */
const LEAVES = { Quantity: 'quantity', IntOrString: 'int-or-string', Time: 'time', MicroTime: 'micro-time' };
/** OpenAPI shows a struct with no fields as it shows free-form JSON. */
const EMPTY_STRUCT = /\.(CustomResourceSubresourceStatus|StorageVersionSpec)$/;

const types = new Map();
const kinds = new Map();

const shortName = (reference) => reference.split(/[./]/).slice(-3).join('.');

function typeOf(property, definitions) {
  const reference = (property.allOf?.[0] ?? property).$ref?.split('/').at(-1);
  if (reference) {
    return definitions[reference].properties ? shortName(reference) : (LEAVES[reference.split('.').at(-1)] ?? 'any');
  }
  if (property.items) return `${typeOf(property.items, definitions)}[]`;
  if (property.additionalProperties) return `${typeOf(property.additionalProperties, definitions)}{}`;
  if (property.format === 'byte') return 'bytes';
  return property.type === 'integer' ? property.format : property.type === 'object' ? 'any' : property.type;
}

function readType(name, { properties, required = [] }, definitions, version) {
  const type = types.get(name) ?? { first: version, fields: new Map() };
  types.set(name, Object.assign(type, { last: version, required }));
  for (const [key, property] of Object.entries(properties)) {
    const field = type.fields.get(key) ?? { first: version };
    type.fields.set(key, {
      ...field,
      last: version,
      type: typeOf(property, definitions),
      enum: (property.items ?? property).enum ?? field.enum,
      patchStrategy: property['x-kubernetes-patch-strategy'],
      mergeKey: property['x-kubernetes-patch-merge-key'],
    });
  }
}

const kindKey = ({ group, version, kind }) => `${group ? `${group}/` : ''}${version} ${kind}`;

function readDocument({ paths = {}, components, definitions = components?.schemas ?? {} }, version) {
  const typeNames = new Map();
  for (const name in definitions) if (EMPTY_STRUCT.test(name)) definitions[name].properties = {};
  for (const [name, definition] of Object.entries(definitions)) {
    if (definition.properties) readType(shortName(name), definition, definitions, version);
    for (const kind of definition['x-kubernetes-group-version-kind'] ?? [])
      typeNames.set(kindKey(kind), shortName(name));
  }
  for (const [path, { post }] of Object.entries(paths)) {
    const kind = post?.['x-kubernetes-group-version-kind'];
    if (!kind || path.includes('{name}')) continue;
    const [plural, namespaced] = [path.split('/').at(-1), path.includes('{namespace}')];
    kinds.set(kindKey(kind), { type: typeNames.get(kindKey(kind)), plural, namespaced });
  }
}

function describeType({ first, last, required, fields }) {
  const entries = [...fields].map(([key, { first: since, last: until, ...facts }]) => {
    const field = { ...facts, since: since > first ? since : undefined, until: until < last ? until : undefined };
    return [key, Object.values(field).filter(Boolean).length === 1 ? field.type : field];
  });
  return { required: required.length > 0 ? required : undefined, fields: Object.fromEntries(entries) };
}

const folder = process.argv[2];
const versions = readdirSync(folder).map((name) => Number(name.split('.')[1]));
for (const version of versions.sort((a, b) => a - b)) {
  const root = join(folder, `1.${version}`);
  const files = readdirSync(root, { recursive: true }).filter((file) => file.endsWith('.json'));
  for (const file of files.sort()) readDocument(JSON.parse(readFileSync(join(root, file), 'utf8')), version);
}

const reached = new Set([...kinds.values()].map(({ type }) => type));
for (const name of reached) {
  for (const { type } of types.get(name)?.fields.values() ?? []) reached.add(type.replace(/[[\]{}]/g, ''));
}
const sorted = (entries) => [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
const lines = [
  ['versions', { oldest: versions[0], newest: versions.at(-1) }],
  ...sorted(kinds),
  ...sorted(types).flatMap(([name, type]) => (reached.has(name) ? [[name, describeType(type)]] : [])),
];
writeFileSync(OUTPUT, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
