// What the rules are told of a Kustomize build.
import type { Output } from '../../model/build';
import type { Files } from '../../model/files';
import type { Written } from '../../provenance/written';
import type { Layer } from './kustomization';

/** A kustomization that was built, alone or for Flux or Argo CD. */
export interface BuiltOverlay {
  /** As kustomize saw them, with whatever a controller adds to the kustomization. */
  files: Files;
  /** Without those additions. */
  asWritten: Files;
  /** Where an entry that a controller adds is written. */
  sourceOf?(entry: Written): Written;
  /** Its own first, and then those that it builds on. */
  layers: readonly Layer[];
  /** The copy that kustomize has built, if it has remote parts or charts and none of them is missing. */
  supplied?: { files: Files; layers: readonly Layer[] };
  /** Undefined if it failed or was skipped. */
  output?: Output;
}

declare module '../../model/build-facts' {
  interface BuildFacts {
    overlay: BuiltOverlay;
  }
}
