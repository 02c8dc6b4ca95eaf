import { at, isMap, isUnknown, samePath, type Path, type Value } from '../../data';
import { parseDuration } from '../../kubernetes/durations';
import { repairCidrs } from '../../kubernetes/proxy/node-port-addresses';
import type { Leaf, Schema } from '../../kubernetes/proxy/schema';
import { proxyFaults } from '../../kubernetes/proxy/validation';
import type { Version } from '../../kubernetes/version';
import { editValue, remove, set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { quote } from '../../model/wording';
import { writtenAt } from '../../model/as-typed';
import { CONFIG_KINDS, configOf, RESTART, STOPS, writtenFields } from '../../predictions/proxy/config';

const isDuration = (value: Value): boolean => typeof value === 'string' && parseDuration(value) !== undefined;

interface Conversion {
  value: Value;
  isCertain: boolean;
}

interface Type {
  name: string;
  accepts(value: Value): boolean;
  /** What was typed, in the right type. */
  convert?(written: string): Conversion | undefined;
}

const NUMBER = /^-?\d+(\.\d+)?$/;

/** Without its quotes, "010" would be 8. */
const asNumber = (written: string): Conversion | undefined =>
  NUMBER.test(written) ? { value: Number(written), isCertain: !/^-?0\d/.test(written) } : undefined;

const DURATION: Type = {
  name: 'a duration with a unit, such as 30s',
  accepts: isDuration,
  convert: (written) => ({ value: NUMBER.test(written) ? `${written}s` : written, isCertain: false }),
};
const MAP: Type = { name: 'a map', accepts: isMap };

const TYPES: Record<Leaf, Type> = {
  string: {
    name: 'a string',
    accepts: (value) => typeof value === 'string',
    convert: (written) => ({ value: written, isCertain: true }),
  },
  boolean: {
    name: 'true or false',
    accepts: (value) => typeof value === 'boolean',
    convert: (written) =>
      /^(true|false)$/i.test(written) ? { value: /^t/i.test(written), isCertain: true } : undefined,
  },
  integer: {
    name: 'a whole number of 32 bits',
    accepts: (value) => typeof value === 'number' && value === (value | 0),
    convert: asNumber,
  },
  number: { name: 'a number', accepts: (value) => typeof value === 'number', convert: asNumber },
  duration: DURATION,
  'optional duration': DURATION,
  strings: {
    name: 'a list',
    accepts: Array.isArray,
    convert(written) {
      const repair = repairCidrs(written);
      return repair && { value: repair.entries, isCertain: repair.isCertain };
    },
  },
  gates: MAP,
  any: { name: '', accepts: () => true },
};

const say = defineMessages({
  wrongType: `{field} must be {type}, not {shown}. ${STOPS}, because it cannot decode this file. ${RESTART}`,
});

export default defineRule({
  id: 'proxy/wrong-type',
  severity: 'error',
  summary: "A field of kube-proxy's configuration has the wrong type.",
  explanation: `
Nothing is converted: a quoted number, a list for \`clusterCIDR\` and a duration with no unit each stop kube-proxy when it
next starts. Most durations may not be null either.`,
  kinds: CONFIG_KINDS,
  reads: 'object',
  checksPartial: true,
  *check(object, { version }) {
    const { root, config } = configOf(object);
    for (const { path, type } of writtenFields(config)) {
      const value = at(config, ...path)!;
      // In a patch, null takes the field out.
      if (!type || path[0] === 'nodePortAddresses' || (value === null && object.partial)) continue;
      yield* checkValue(object, [...root, ...path], type, version);
      const inner =
        type === 'gates' && isMap(value)
          ? 'boolean'
          : type === 'strings' && Array.isArray(value)
            ? 'string'
            : undefined;
      for (const key of inner ? Object.keys(value!) : []) {
        yield* checkValue(object, [...root, ...path, type === 'strings' ? Number(key) : key], inner!, version);
      }
    }
  },
});

/** A scalar as it was typed, also from a list of one. Only clusterCIDR takes several, joined by commas. */
function typedText(object: KubeObject, path: Path): string | undefined {
  const value = at(object.data, ...path);
  // `mode: no` or `portRange: false` means that there should be none, not a word.
  if (!Array.isArray(value)) return value === null || typeof value === 'boolean' ? undefined : writtenAt(object, path);
  const items = value.map((_item, index) => writtenAt(object, [...path, index]));
  return items.includes(undefined) || (items.length > 1 && path.at(-1) !== 'clusterCIDR') ? undefined : items.join();
}

/** The value in the right type, unless kube-proxy would refuse that too. */
function converted(object: KubeObject, path: Path, type: Type, version: Version): Conversion | undefined {
  const written = typedText(object, path);
  const conversion = written === undefined ? undefined : type.convert?.(written);
  if (!conversion || !type.accepts(conversion.value)) return undefined;
  const { root, config } = configOf(object);
  const field = path.slice(root.length);
  const changed = editValue(config, { op: 'set', path: field, value: conversion.value });
  const fault = [...proxyFaults(changed, version, object.partial)].find((other) => samePath(other.path, field));
  if (!fault) return conversion;
  return fault.better === undefined ? undefined : { value: fault.better, isCertain: false };
}

function* checkValue(object: KubeObject, path: Path, wanted: Leaf | Schema, version: Version): Generator<Report> {
  const value = at(object.data, ...path)!;
  const type = typeof wanted === 'object' ? MAP : TYPES[wanted];
  if (isUnknown(value) || (value === null ? wanted !== 'duration' : type.accepts(value))) return;
  const better = converted(object, path, type, version);
  const fixes: Fix[] = better
    ? [
        {
          id: 'convert',
          title: `Change to ${quote(better.value)}`,
          safe: better.isCertain,
          edits: [set(path, better.value)],
        },
      ]
    : [];
  // Not safe: the value may be about to be typed.
  if (value === null || value === '')
    fixes.push({ id: 'remove', title: 'Remove it, so that the default applies', edits: [remove(path)] });
  const shown = typeof value === 'number' ? (writtenAt(object, path) ?? value) : quote(value);
  yield {
    path,
    ...say.wrongType({ field: path.join('.'), type: type.name, shown }),
    fixes,
  };
}
