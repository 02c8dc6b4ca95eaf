import { at } from '../data';
import { remove, type Edit } from '../syntax/edit';
import type { KubeObject } from '../model/object';

export const CLAIM_REF = ['spec', 'claimRef'];

export function withoutUid({ data }: KubeObject): Edit[] {
  return ['uid', 'resourceVersion']
    .map((key) => [...CLAIM_REF, key])
    .flatMap((path) => (at(data, ...path) === undefined ? [] : remove(path)));
}

export function deletesOnRelease({ data }: KubeObject): boolean {
  return ['Delete', 'Recycle'].includes(String(at(data, 'spec', 'persistentVolumeReclaimPolicy')));
}

/** For the title of any fix that hands a volume to a claim. */
export function deletionCaveat(volume: KubeObject): string {
  const policy = at(volume.data, 'spec', 'persistentVolumeReclaimPolicy');
  return deletesOnRelease(volume) ? ` (its reclaim policy is ${policy}: deleting that claim deletes the data)` : '';
}
