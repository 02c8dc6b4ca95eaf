// Stray keys that neither a new spelling nor a move cures: a level is missing, one too many, or of an older version.
import { at, isMap, mapAt, type Path, type Value } from '../../../data';
import { backendChanges } from '../../../kubernetes/api/migration';
import type { Schema } from '../../../kubernetes/api/schema';
import type { KubeObject } from '../../../model/object';
import type { Fix } from '../../../model/rule';
import { insert, remove, set } from '../../../syntax/edit';
import { quote } from '../../../model/wording';
import { isPair, isVariable, pairsAt } from './pairs';
import { spellings } from './spelling';
import { fits, schemaAt } from './stray-keys';
import { defineMessages, type Message } from '../../../model/message';

export interface Diagnosis extends Message {
  meant?: Path;
  fixes?: Fix[];
}

const say = defineMessages({
  missingLevel: '{key} belongs under {levels}.',
  extraLevel: 'There is no field {key} here. What it holds belongs one level up.',
  betaBackend: '{key} is from the beta Ingress. In v1 the name and the port go under service.',
  keyAsName: 'Each item of this list has the keys name and value, so {key} belongs after name.',
});

const RESOURCE = /^(cpu|memory|storage|ephemeral-storage|hugepages-\w+|[\w.-]+\/[\w.-]+)$/;

/** A label without `matchLabels`, or an amount without `requests` or `limits`. */
function missingLevel(data: Value, { properties: fields = {} }: Schema, path: Path): Diagnosis | undefined {
  const [parent, key] = [path.slice(0, -1), String(path.at(-1))];
  const sides = key === 'storage' ? ['requests'] : ['requests', 'limits'];
  const levels = (RESOURCE.test(key) && !fields.matchLabels ? sides : ['matchLabels']).filter(
    (level) =>
      fits(at(data, ...path), fields[level]?.additionalProperties) && at(data, ...parent, level, key) === undefined,
  );
  if (levels.length === 0) return undefined;
  const fixes = levels.map((level) => {
    const isStray = ([name, value]: [string, Value]): boolean =>
      !fields[name] && !isMap(value) && at(data, ...parent, level, name) === undefined;
    const strays = Object.entries(mapAt(data, ...parent)!).filter(isStray);
    const edits = [
      ...strays.map(([name, value]) => set([...parent, level, name], value)),
      ...strays.map(([name]) => remove([...parent, name])),
    ];
    return { id: `nest:${level}`, title: `Put ${strays.length > 1 ? 'these' : 'it'} under ${level}`, edits };
  });
  return { ...say.missingLevel({ key, levels: levels.join(' or ') }), meant: [...parent, levels[0]!, key], fixes };
}

/** Such as `spec` in a ConfigMap. */
function extraLevel(data: Value, { properties: fields = {} }: Schema, path: Path): Diagnosis | undefined {
  const [parent, entries] = [path.slice(0, -1), Object.entries(mapAt(data, ...path) ?? {})];
  const belongsAbove = ([key, value]: [string, Value]): boolean =>
    fits(value, fields[key]) && at(data, ...parent, key) === undefined;
  if (entries.length === 0 || !entries.every(belongsAbove)) return undefined;
  const edits = [...entries.map(([key, value]) => set([...parent, key], value)), remove(path)];
  return {
    ...say.extraLevel({ key: quote(path.at(-1)) }),
    fixes: [{ id: 'unnest', title: 'Move its fields up a level', edits }],
  };
}

function betaBackend(data: Value, { name }: Schema, path: Path): Diagnosis | undefined {
  const backend = path.slice(0, -1);
  const isBeta = name?.endsWith('.v1.IngressBackend') && /^service(Name|Port)$/.test(String(path.at(-1)));
  const changes = isBeta && !at(data, ...backend, 'service') ? backendChanges(at(data, ...backend)!, backend) : [];
  if (changes.length === 0) return undefined;
  const edits = changes.map((change) => (change.value ? set(change.path, change.value) : remove(change.path)));
  return {
    ...say.betaBackend({ key: String(path.at(-1)) }),
    fixes: [{ id: 'migrate', title: 'Write the backend as in v1', edits }],
  };
}

/** `- PORT: "80"` in a list of names and values. */
export function keyAsName(object: KubeObject, holder: Schema, path: Path): Diagnosis | undefined {
  const [itemPath, key] = [path.slice(0, -1), String(path.at(-1))];
  const index = itemPath.at(-1);
  if (!isPair(holder) || typeof index !== 'number') return undefined;
  const keys = Object.keys(mapAt(object.data, ...itemPath) ?? {});
  const isMisspelt = (name: string): boolean => spellings(name, Object.keys(holder.properties!)).length > 0;
  const isAlone = keys.every((name) => !holder.properties![name]);
  const followsPair = keys.includes('name') && keys.some((name) => /^value(From)?$/.test(name));
  // NAME is a variable, unless VALUE stands beside it.
  const isName = (name: string): boolean =>
    isVariable(name) ? !(keys.length > 1 && keys.every(isMisspelt)) : isAlone && !isMisspelt(name);
  const names = keys.filter((name) => !holder.properties![name] && isName(name));
  const isClear = names.includes(key) && (followsPair || names.length === keys.length);
  const pairs = isClear ? pairsAt(object, itemPath, names) : undefined;
  if (!pairs) return undefined;
  const additions = (isAlone ? pairs.slice(1) : pairs).map((pair, offset) =>
    insert([...itemPath.slice(0, -1), index + 1 + offset], pair),
  );
  const rest = isAlone ? [set(itemPath, pairs[0]!)] : names.map((name) => remove([...itemPath, name]));
  return {
    ...say.keyAsName({ key: quote(key) }),
    fixes: [{ id: 'as-pair', title: 'Write it as a name and a value', edits: [...additions, ...rest] }],
  };
}

export function regrouping(data: Value, root: Schema, path: Path): Diagnosis | undefined {
  const holder = schemaAt(root, path.slice(0, -1)) ?? {};
  return betaBackend(data, holder, path) ?? missingLevel(data, holder, path) ?? extraLevel(data, holder, path);
}
