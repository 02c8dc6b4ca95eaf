import type { Check } from '../../kubernetes/storage/binding';
import type { KubeObject } from '../../model/object';
import type { Claimant } from './allocation';
import type { WrittenVolume } from './claims';
import type { Miss } from './nearest';

export type Fate =
  | { type: 'binds'; volume: WrittenVolume }
  /** `passedOver` is a volume beside it that only the default class keeps it from. */
  | { type: 'provisioned'; storageClass: KubeObject; passedOver?: WrittenVolume }
  | { type: 'misses'; volume: WrittenVolume; failed: Check[]; held?: 'other' | 'stale' }
  | { type: 'outnumbered'; rival?: Claimant; mayBeProvisioned: boolean }
  | { type: 'lost'; volume?: WrittenVolume }
  | { type: 'selector-refused' | 'meant-default'; storageClass: KubeObject }
  /** `instead` is a spare volume beside it, which may be meant to replace the missing one. */
  | { type: 'missing-volume'; instead?: Miss }
  | { type: 'no-volume' | 'already-bound' | 'unknown' };
