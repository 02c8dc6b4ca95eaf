import { at, isMap, isUnknown, type Path, type Value } from '../../data';
import { parseDuration } from '../../kubernetes/durations';
import type { Leaf, Schema } from '../../kubernetes/proxy-schema';
import { remove, set } from '../../syntax/edit';
import { defineRule, type Fix, type Report } from '../rule';
import { quote } from '../wording';
import { CONFIG_KINDS, configOf, RESTART, STOPS, writtenFields } from './shared/config';

const isDuration = (value: Value): boolean => typeof value === 'string' && parseDuration(value) !== undefined;
const asNumber = (value: Value): Value | undefined =>
  typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;

interface Type {
  name: string;
  accepts(value: Value): boolean;
  /** The same value in the right type. */
  convert?(value: Value): Value | undefined;
}

const DURATION: Type = {
  name: 'a duration with a unit, such as 30s',
  accepts: isDuration,
  convert: (value) => `${value}s`,
};
const MAP: Type = { name: 'a map', accepts: isMap };

const TYPES: Record<Leaf, Type> = {
  string: {
    name: 'a string',
    accepts: (value) => typeof value === 'string',
    convert: (value) => (isMap(value) || typeof value === 'boolean' ? undefined : String(value)),
  },
  boolean: {
    name: 'true or false',
    accepts: (value) => typeof value === 'boolean',
    convert: (value) => (/^(true|false)$/i.test(String(value)) ? /^t/i.test(String(value)) : undefined),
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
    convert: (value) => (typeof value === 'string' ? value.split(/[, ]+/).filter(Boolean) : undefined),
  },
  gates: MAP,
  any: { name: '', accepts: () => true },
};

export default defineRule({
  id: 'proxy/wrong-type',
  severity: 'error',
  summary: "A field of kube-proxy's configuration has the wrong type.",
  explanation: `
Nothing is converted: a quoted number, a list for \`clusterCIDR\` and a duration with no unit each stop kube-proxy when it
next starts. Most durations may not be null either.`,
  kinds: CONFIG_KINDS,
  checksPartial: true,
  *check(object) {
    const { root, config } = configOf(object);
    for (const { path, type } of writtenFields(config)) {
      const value = at(config, ...path)!;
      // In a patch, null takes the field out.
      if (!type || path[0] === 'nodePortAddresses' || (value === null && object.partial)) continue;
      yield* checkValue(value, [...root, ...path], type);
      const inner =
        type === 'gates' && isMap(value)
          ? 'boolean'
          : type === 'strings' && Array.isArray(value)
            ? 'string'
            : undefined;
      for (const [key, item] of inner ? Object.entries(value!) : []) {
        yield* checkValue(item, [...root, ...path, type === 'strings' ? Number(key) : key], inner!);
      }
    }
  },
});

function* checkValue(value: Value, path: Path, wanted: Leaf | Schema): Generator<Report> {
  const type = typeof wanted === 'object' ? MAP : TYPES[wanted];
  if (isUnknown(value) || (value === null ? wanted !== 'duration' : type.accepts(value))) return;
  const better = type.convert?.(value);
  const fixes: Fix[] =
    better !== undefined && type.accepts(better)
      ? [{ title: `Change to ${quote(better)}`, safe: type !== DURATION, edits: [set(path, better)] }]
      : [];
  if (value === null || value === '')
    fixes.push({ title: 'Remove it, so that the default applies', safe: true, edits: [remove(path)] });
  yield {
    path,
    message: `${path.join('.')} must be ${type.name}, not ${quote(value)}. ${STOPS}, because it cannot decode this file. ${RESTART}`,
    fixes,
  };
}
