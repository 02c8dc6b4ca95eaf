// The shape of an item of dnsConfig.options.
import { at, hasUnknown, isMap, stringAt, type Path, type ValueMap } from '../../../data';
import { RESOLVER_OPTIONS } from '../../../kubernetes/dns/resolver-options';
import { insert, remove, renameKey, set } from '../../../syntax/edit';
import { isNearMiss } from '../../../near-miss';
import { defineMessages } from '../../../model/message';
import type { KubeObject } from '../../../model/object';
import type { Fix, Report } from '../../../model/rule';
import { quote } from '../../../model/wording';
import { writtenAt } from '../../../model/as-typed';
import { REFUSED } from '../../../predictions/dns/pod-dns';

const say = defineMessages({
  unnamedOption: `${REFUSED}: an option is a map whose name "must not be empty".`,
  unknownOptionField: 'kubectl refuses the unknown field {key}. An option has a name and a value.',
  optionValueType: `${REFUSED}: "cannot unmarshal {type}". An option's value must be a string.`,
});

/** Options as resolv.conf writes them. None, unless every word is a known option with the number that it takes. */
export function optionsIn(text: string): ValueMap[] | undefined {
  const words = text.split(/[,\s]+/).filter(Boolean);
  const joined = words.join(' ').replace(/ ?[:=] ?/g, ':');
  const options = joined.split(' ').map((word): ValueMap | undefined => {
    const [, name = '', value] = /^([\w-]+)(?::(\d+))?$/.exec(word) ?? [];
    const known = RESOLVER_OPTIONS.get(name);
    if (!known || (value !== undefined && !known.caps)) return undefined;
    return value === undefined ? { name } : { name, value };
  });
  return options.every((option) => option !== undefined) ? options : undefined;
}

export function* checkOption(object: KubeObject, list: Path, index: number): Generator<Report> {
  const path = [...list, index];
  const option = at(object.data, ...path);
  if (hasUnknown(option)) return;
  const [name, value] = [stringAt(option, 'name'), at(option, 'value')];
  if (!name) {
    yield {
      path,
      ...say.unnamedOption(),
      tags: ['refused'],
      fixes: [...respellName(object, path), ...expandShorthand(object, list, index)],
    };
    return;
  }
  for (const key of Object.keys(option!).filter((written) => written !== 'name' && written !== 'value')) {
    const isValue = value === undefined && (/^val/i.test(key) || isNearMiss(key, 'value') || key === name);
    yield {
      path: [...path, key],
      key: true,
      ...say.unknownOptionField({ key: quote(key) }),
      fixes: [
        isValue
          ? { id: 'rename:value', title: 'Rename to value', edits: [renameKey([...path, key], 'value')] }
          : { id: 'remove', title: `Remove ${key}`, edits: [remove([...path, key])] },
      ],
    };
  }
  if (value == null || typeof value === 'string') return;
  const written = writtenAt(object, [...path, 'value']);
  yield {
    path: [...path, 'value'],
    ...say.optionValueType({ type: typeof value === 'boolean' ? 'bool' : typeof value }),
    tags: ['refused'],
    fixes: written
      ? [{ id: 'quote', title: `Write "${written}" in quotes`, safe: true, edits: [set([...path, 'value'], written)] }]
      : [],
  };
}

/** `Name: edns0`, `nmae: ndots`. */
function respellName({ data }: KubeObject, path: Path): Fix[] {
  const option = at(data, ...path);
  if (!isMap(option) || 'name' in option) return [];
  const [key, ...others] = Object.keys(option).filter((key) => isNearMiss(key, 'name') && stringAt(option, key));
  return key && others.length === 0
    ? [{ id: 'rename:name', title: `Rename ${key} to name`, safe: true, edits: [renameKey([...path, key], 'name')] }]
    : [];
}

/** `ndots: 2`, `"ndots:2 timeout:1"`. */
function expandShorthand(object: KubeObject, list: Path, index: number): Fix[] {
  const path = [...list, index];
  const option = at(object.data, ...path);
  const asWord = (key: string): string =>
    at(option, key) === null ? key : `${key}:${writtenAt(object, [...path, key]) ?? ''}`;
  const text = isMap(option) ? Object.keys(option).map(asWord).join(' ') : stringAt(option);
  const [first, ...others] = optionsIn(text ?? '') ?? [];
  if (!first) return [];
  const edits = [set(path, first), ...others.map((other, offset) => insert([...list, index + offset + 1], other))];
  return [{ id: 'expand', title: 'Write it as name and value', safe: true, edits }];
}
