// A strategic merge patch, as kustomize applies it.
import { at, isMap, type Value } from '../../data';
import { childOf, plain, remove, traced, type Traced } from '../../provenance/traced';
import { itemsOf, valueOf, type Written } from '../../provenance/written';

const NAMED_LISTS =
  'containers initContainers ephemeralContainers env volumes imagePullSecrets resourceClaims schedulingGates secrets webhooks';

/** Every other list is replaced whole. */
const MERGE_KEYS = new Map<string | number | undefined, string[]>([
  ...NAMED_LISTS.split(' ').map((list): [string, string[]] => [list, ['name']]),
  ['volumeMounts', ['mountPath']],
  ['volumeDevices', ['devicePath']],
  ['hostAliases', ['ip']],
  ['ownerReferences', ['uid']],
  ['topologySpreadConstraints', ['topologyKey', 'whenUnsatisfiable']],
  ['ports', ['containerPort', 'port', 'protocol']],
]);

export const directiveOf = (patch: Value | undefined): Value | undefined => at(patch, '$patch');

/** Whether two items of a list are the same one. A second key counts only where both have it. */
export function isSameItem(list: string | number | undefined, a: Value | undefined, b: Value | undefined): boolean {
  const shared = (MERGE_KEYS.get(list) ?? []).filter((key) => at(a, key) !== undefined && at(b, key) !== undefined);
  return shared.length > 0 && shared.every((key) => at(a, key) === at(b, key));
}

/** @param mergesLists Kustomize knows the merge keys of built-in kinds only. */
export function merge(node: Traced | undefined, patch: Written, mergesLists: boolean): Traced {
  const value = valueOf(patch);
  if (Array.isArray(value)) return mergesLists ? mergeList(node, patch) : traced(patch);
  if (!isMap(value)) return traced(patch);
  const isKept = node?.content instanceof Map && directiveOf(value) !== 'replace';
  const result: Traced = isKept ? node : { from: patch, content: new Map() };
  const fields = result.content as Map<string, Traced>;
  if (isKept) (result.merged ??= []).push(patch);
  for (const field of itemsOf(patch)) {
    const key = String(field.path.at(-1));
    if (key === '$patch') continue;
    if (value[key] === null || directiveOf(value[key]) === 'delete') remove(result, key, field);
    else fields.set(key, merge(childOf(result, key), field, mergesLists));
  }
  return result;
}

function mergeList(node: Traced | undefined, patch: Written): Traced {
  const list = patch.path.at(-1);
  if (!MERGE_KEYS.has(list) || !Array.isArray(node?.content)) return traced(patch);
  const isReplacement = (item: Written): boolean =>
    directiveOf(valueOf(item)) === 'replace' && itemsOf(item).length === 1;
  const items = itemsOf(patch);
  if (items.some(isReplacement))
    return { from: patch, content: items.filter((item) => !isReplacement(item)).map((item) => traced(item)) };
  const rest = [...node.content];
  const patched = items.flatMap((item) => {
    const index = rest.findIndex((other) => isSameItem(list, plain(other), valueOf(item)));
    const [old] = index < 0 ? [] : rest.splice(index, 1);
    return directiveOf(valueOf(item)) === 'delete' ? [] : merge(old, item, true);
  });
  // Kustomize puts the items of the patch first.
  return { from: node.from, content: [...patched, ...rest], merged: [...(node.merged ?? []), patch] };
}
