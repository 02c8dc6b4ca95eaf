// What `kubectl apply` makes of a file and a live object.
// Follows staging/src/k8s.io/kubectl/pkg/cmd/apply/patcher.go: Patcher.patchSimple.
// Follows staging/src/k8s.io/kubectl/pkg/util/apply.go: GetOriginalConfiguration, GetModifiedConfiguration.
// Follows staging/src/k8s.io/apimachinery/pkg/util/strategicpatch/patch.go: CreateThreeWayMergePatch, mergeMap,
//   mergeSlice.
// Follows staging/src/k8s.io/apimachinery/pkg/util/jsonmergepatch/patch.go: CreateThreeWayJSONMergePatch.
import { isDeepStrictEqual } from 'node:util';
import { at, isMap, stringAt, type Path, type Value, type ValueMap } from '../../../data';
import { schemaUnder, type Schema } from '../schema';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** The file that was applied before. It tells a field that has been taken out from one that someone else set. */
export function lastApplied(live: ValueMap): ValueMap | undefined {
  try {
    const last: unknown = JSON.parse(stringAt(live, 'metadata', 'annotations', LAST_APPLIED) ?? '');
    return isMap(last) ? last : undefined;
  } catch {
    return undefined;
  }
}

/** @param schema Unset for a custom kind, whose lists are all replaced. */
export function applyOver(live: ValueMap, file: ValueMap, last: ValueMap | undefined, schema?: Schema): ValueMap {
  return mergeMaps(live, file, last, schema, false);
}

function merge(live: Value | undefined, file: Value, last: Value | undefined, schema: Schema | undefined): Value {
  const strategy = schema?.patchStrategy ?? '';
  const retainsKeys = strategy.includes('retainKeys');
  if (isMap(file)) return mergeMaps(strategy === 'replace' ? {} : live, file, last, schema, retainsKeys);
  if (!Array.isArray(file) || !Array.isArray(live) || !strategy.includes('merge')) return file;

  const liveKeys = keysOf(live, schema);
  // The patch merges a new repeat of a live item into that item.
  const keys = keysOf(file, schema);
  const items = file.filter(
    (item, index) =>
      liveKeys.includes(keys[index]!) ||
      !file
        .slice(0, index)
        .some((earlier, place) => liveKeys.includes(keys[place]!) && isDeepStrictEqual(earlier, item)),
  );
  const [fileKeys, lastKeys] = [keysOf(items, schema), keysOf(last, schema)];
  const merged = items.map((item, index) => {
    const [before, applied] = [liveKeys, lastKeys].map((keys) => keys.indexOf(fileKeys[index]!));
    return isMap(item) ? mergeMaps(live[before!], item, at(last, applied!), schema?.items, retainsKeys) : item;
  });
  // An item that only the cluster has stays before the first of the file's items that followed it.
  const others = [...live.keys()].filter(
    (index) => ![fileKeys, lastKeys].some((keys) => keys.includes(liveKeys[index]!)),
  );
  const result: Value[] = [];
  for (const [index, item] of merged.entries()) {
    while (others.length > 0 && others[0]! < liveKeys.indexOf(fileKeys[index]!)) result.push(live[others.shift()!]!);
    result.push(item);
  }
  return [...result, ...others.map((index) => live[index]!)];
}

/** With `retainsKeys` the fields are alternatives, and only those in the file stay. */
function mergeMaps(
  live: Value | undefined,
  file: ValueMap,
  last: Value | undefined,
  schema: Schema | undefined,
  retainsKeys: boolean,
): ValueMap {
  const keepsOthers = !retainsKeys || Object.values(file).every((value) => value === null);
  const others = Object.entries(isMap(live) && keepsOthers ? live : {}).filter(
    ([key]) => at(file, key) === undefined && at(last, key) === undefined,
  );
  const written = Object.entries(file)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => [key, merge(at(live, key), value, at(last, key), schemaUnder(schema, key))]);
  return Object.fromEntries([...others, ...written]) as ValueMap;
}

/** What tells the items of a merged list apart. Items that share a key, as port 53 does, pair off in order. */
export function keysOf(list: Value | undefined, schema: Schema | undefined): string[] {
  const seen = new Map<string, number>();
  return (Array.isArray(list) ? list : []).map((item) => {
    const key = JSON.stringify(schema?.mergeKey ? at(item, schema.mergeKey) : item);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return `${key} ${seen.get(key)}`;
  });
}

/** Where a field of the merged object stands in the file. It ends early at a list item that the file lacks. */
export function pathInFile(path: Path, merged: Value, file: Value, schema: Schema | undefined): Path {
  const found: (string | number)[] = [];
  for (const [depth, step] of path.entries()) {
    const isKeyed = typeof step === 'number' && schema?.mergeKey !== undefined;
    const key = isKeyed ? keysOf(at(merged, ...path.slice(0, depth)), schema)[step] : undefined;
    const written = key === undefined ? step : keysOf(at(file, ...found), schema).indexOf(key);
    if (typeof written === 'number' && at(file, ...found, written) === undefined) break;
    found.push(written);
    schema = schemaUnder(schema, step);
  }
  return found;
}

export const MOST_ANNOTATION_BYTES = 256 * 1024;

/** The size of the copy that client-side apply keeps. Go's JSON writes each of some characters as six bytes. */
export function appliedBytes(data: Value): number {
  return Buffer.byteLength(JSON.stringify(data).replace(/[<>&\u2028\u2029]/g, '\\u0000'));
}
