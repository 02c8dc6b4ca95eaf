// What every kind of Argo CD source is read with.
import type { Traced } from '../../../provenance/traced';
import type { Surroundings } from '../declaration';
import { textAt } from '../fields';
import { isMainBranch, type GitSource } from '../repository';

/** What a source needs to know of its Application. */
export interface Setting extends Surroundings {
  name: string;
  namespace: string;
  sources: readonly Traced[];
  /** They are listed under `sources`, even if there is only one. */
  hasSources: boolean;
  declaredIn: string;
}

export const gitSourceOf = (source: Traced | undefined, key = 'targetRevision'): GitSource => ({
  url: textAt(source, 'repoURL'),
  isPinned: !isMainBranch(textAt(source, key)),
  ref: textAt(source, key),
});
