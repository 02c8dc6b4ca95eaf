import { hasUnknown } from '../../data';
import type { Claim } from '../../kubernetes/storage/volumes';
import { labelKeys } from '../pods';
import { type WrittenVolume, wantedLabels } from './claims';

/** Its claimRef counts in place of a selector, or its labels cannot be told. */
const ANY_SELECTOR = '';

export const stemOf = (name: string): string =>
  name.replace(/(^|[-.])(pvc?|claim|vol|volume|disk)(?=$|[-.])/g, '').replace(/^[-.]/, '');

/** `data-pv` and `data-pvc`, say. */
export function isNamedAlike(claim: string, volume: string): boolean {
  return stemOf(claim) === stemOf(volume);
}

export const passesAnySelector = ({ claimRef, labels }: WrittenVolume): boolean =>
  claimRef !== undefined || hasUnknown(labels);

/** Volumes by label and name, so that a claim with a selector need not be held against each. */
export class VolumeIndex {
  private readonly ranks = new Map<string, number[]>();

  constructor(private readonly volumes: readonly WrittenVolume[]) {
    for (const [rank, volume] of volumes.entries()) {
      const any = passesAnySelector(volume) ? [ANY_SELECTOR] : [];
      for (const key of [...labelKeys(volume.labels), ...any, `named ${stemOf(volume.name)}`]) {
        const ranks = this.ranks.get(key) ?? [];
        this.ranks.set(key, ranks);
        ranks.push(rank);
      }
    }
  }

  /** In their order, all that the claim may pick or be tied to. Undefined if its selector rules none out. */
  near(claim: Claim): WrittenVolume[] | undefined {
    const under = (key: string): number[] => this.ranks.get(key) ?? [];
    const [labelled] = wantedLabels(claim)
      .map(under)
      .sort((a, b) => a.length - b.length);
    if (!labelled) return undefined;
    const ranks = new Set([...labelled, ...under(ANY_SELECTOR), ...under(`named ${stemOf(claim.name)}`)]);
    return [...ranks].sort((a, b) => a - b).map((rank) => this.volumes[rank]!);
  }
}
