// Holds rules to what they may read of a cluster: the kinds that they declare, and the fields that trimming keeps.
import { CHECKED_QUERIES } from '../../server/src/cluster/session/needs';
import { RESOURCES } from '../../server/src/kubernetes/cluster/resources';
import { shapeOf, shapeUnder } from '../../server/src/kubernetes/cluster/trimming';
import { RULES } from '../../server/src/rules/all';

function watched(value, shape, path) {
  if (shape === true || typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => watched(item, shape, path));
  const kept = Object.entries(value).filter(([key]) => shapeUnder(shape, key));
  const fields = Object.fromEntries(
    kept.map(([key, inner]) => [key, watched(inner, shapeUnder(shape, key), `${path}.${key}`)]),
  );
  const guard = (read) => (target, key) => {
    if (typeof key === 'string' && !(key in Object.prototype) && key !== 'toJSON' && !shapeUnder(shape, key))
      throw new Error(`${path}.${key} is read, but trimming drops it`);
    return read(target, key);
  };
  return new Proxy(fields, {
    get: guard(Reflect.get),
    has: guard(Reflect.has),
    getOwnPropertyDescriptor: guard(Reflect.getOwnPropertyDescriptor),
  });
}

/** The object as trimmed. It throws when asked for a field that trimming drops, whether or not it had that field. */
export const watchedForTrimming = (kind, object) => (kind in RESOURCES ? watched(object, shapeOf(kind), kind) : object);

const FOLLOWED = CHECKED_QUERIES.map(({ kind }) => kind);

/** A context whose scope throws when asked for a kind that may be live, unless the reader declares it. */
export function heldToNeeds(reader, context) {
  const declared = (reader.live ?? []).map((need) => need.kind ?? need);
  const ask = (kinds) => {
    const undeclared = kinds.filter((kind) => !declared.includes(kind));
    if (undeclared.length > 0) throw new Error(`${reader.id ?? 'An assist'} reads ${undeclared} without declaring it`);
  };
  const askFollowed = (kinds) => ask(kinds.filter((kind) => FOLLOWED.includes(kind) && kind !== 'Pod'));
  const results = new Map();
  const held = (scope) =>
    Object.assign(Object.create(scope), {
      // `all`, `named` and `rarest` go through it.
      find(index, key) {
        askFollowed(index.kinds);
        return scope.find(index, key);
      },
      inFolder(kind, folder) {
        const found = scope.inFolder(kind, folder);
        if (found.some(({ origin }) => origin.type === 'live')) ask([kind]);
        return found;
      },
      inCluster(by, key) {
        ask((by.kinds ?? [by]).map((kind) => kind.replace(' (live)', '')));
        return scope.inCluster(by, key);
      },
      // A shared result would hide what it read from all but its first reader.
      derive(derived, key = '') {
        if (!results.has(derived)) results.set(derived, new Map());
        const byKey = results.get(derived);
        if (!byKey.has(key))
          byKey.set(
            key,
            scope.derive((inner) => derived(held(inner), key), key),
          );
        return byKey.get(key);
      },
    });
  return { ...context, scope: held(context.scope) };
}

export const RULES_HELD_TO_NEEDS = RULES.map((rule) =>
  rule.reads === 'scope'
    ? { ...rule, check: (object, context) => rule.check(object, heldToNeeds(rule, context)) }
    : rule,
);
