import { at, type Path } from '../../../data';
import type { Schema } from '../../../kubernetes/api/schema';
import { QUOTA_RESOURCES } from '../../../kubernetes/api/validation/quota-resources';
import type { KubeObject } from '../../../model/object';
import { spellings } from './spelling';

const OF_CONTAINERS = ['cpu', 'memory', 'ephemeral-storage'];
/** Other words for a resource. `gpu` is one letter from `cpu`, and no slip of it. */
const SYNONYMS: [RegExp, string][] = [
  [/^(mem|ram)$/i, 'memory'],
  [/^(cores?|vcpus?)$/i, 'cpu'],
  [/^gpus?$/i, 'nvidia.com/gpu'],
  [/^(disk|storage)$/i, 'ephemeral-storage'],
];

/** The resources that a refused key in a map of amounts may stand for. */
export function resourcesMeant({ kind, data }: KubeObject, path: Path, holder: Schema): string[] {
  if (holder.additionalProperties?.format !== 'quantity') return [];
  const key = String(path.at(-1));
  const synonym = SYNONYMS.find(([words]) => words.test(key))?.[1];
  const ofQuota = synonym && `requests.${key === 'storage' ? key : synonym}`;
  const [known, other] = kind === 'ResourceQuota' ? [QUOTA_RESOURCES, ofQuota] : [OF_CONTAINERS, synonym];
  return (other ? [other] : spellings(key, known)).filter((name) => at(data, ...path.slice(0, -1), name) === undefined);
}
