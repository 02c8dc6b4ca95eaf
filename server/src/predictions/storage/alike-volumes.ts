// A table of thousands of volumes has few kinds of them, so each claim is held against one of each kind.
import { isUnknown } from '../../data';
import { addToList } from '../../kubernetes/label-indexes';
import type { Claim } from '../../kubernetes/storage/volumes';
import type { WrittenVolume } from './claims';
import { stemOf } from './volume-index';

/** All that the controller's checks read, apart from names. */
export function shapeOf(volume: WrittenVolume): string {
  const { size, className, attributesClass, volumeMode, modes, labels, isBeingDeleted, claimRef } = volume;
  const held = claimRef && [claimRef.isReleased, isUnknown(claimRef.name)];
  return JSON.stringify([String(size), className, attributesClass, volumeMode, modes, labels, isBeingDeleted, held]);
}

export class AlikeVolumes {
  private readonly firsts: number[];
  private readonly byName = new Map<string, number[]>();

  /** @param keyOf Equal for volumes that are alike to every claim which no name ties them to. */
  constructor(
    private readonly volumes: readonly WrittenVolume[],
    keyOf: (volume: WrittenVolume) => string,
  ) {
    const firsts = new Map<string, number>();
    for (const [rank, volume] of volumes.entries()) {
      const key = keyOf(volume);
      if (!firsts.has(key)) firsts.set(key, rank);
      addToList(this.byName, `stem ${stemOf(volume.name)}`, rank);
      if (volume.claimRef) addToList(this.byName, `for ${volume.claimRef.name}`, rank);
    }
    this.firsts = [...firsts.values()];
  }

  /** In their order, those that a name ties to the claim, and the first of each kind. */
  candidatesFor({ name, volumeName = name }: Claim): readonly WrittenVolume[] {
    if (isUnknown(name)) return this.volumes;
    const tied = [`stem ${stemOf(name)}`, `stem ${stemOf(volumeName)}`, `for ${name}`].flatMap(
      (key) => this.byName.get(key) ?? [],
    );
    return [...new Set([...this.firsts, ...tied])].sort((a, b) => a - b).map((rank) => this.volumes[rank]!);
  }
}
