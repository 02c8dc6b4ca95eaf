import type { Files } from '../../model/files';
import type { Traced } from '../../provenance/traced';

/** A path in a declaration that leads nowhere, so that nothing is deployed. */
export type MissingPath = { field: Traced } & (
  | { cause: 'backslash' | 'absolute' }
  /** `base` is the folder from which it leads. Unless it `isSure`, the source may be another repository. */
  | {
      cause: 'absent';
      base: string;
      isSure: boolean;
      files: Files;
      /** Its Application is made only if a cluster or a service gives the parameters for it. */
      isOfStandIn?: boolean;
    }
  /** It starts with `$ref`, which none of `sources` has. */
  | { cause: 'unknownRef'; ref: string; source: Traced; sources: readonly Traced[] }
  /** It starts with `$ref`, in an Application that has one source. */
  | { cause: 'soleSource'; ref: string }
);
