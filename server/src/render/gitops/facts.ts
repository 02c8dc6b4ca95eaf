// What the rules are told of Flux's and Argo CD's builds.
import type { Span } from '../../data';
import type { Files } from '../../model/files';
import type { Traced } from '../../provenance/traced';
import type { Written } from '../../provenance/written';
import type { BuiltOverlay } from '../kustomize/facts';
import type { Filling, Unfilled } from './argo/placeholders';
import type { ApplicationRefusal, SetRefusal } from './argo/refusals';
import type { Declaration } from './declaration';
import type { Followed } from './declared-build';
import type { Deployed } from './deployed';
import type { Exclusion } from './flux/artifact';
import { Variables } from './flux/variables';
import type { MissingPath } from './missing-path';

/** A declaration with what it deploys, once every declaration has been followed. */
export interface Planned extends Followed {
  all: readonly Followed[];
  /** Its whole output is there, and the rules about objects judge that. */
  isRendered?: boolean;
}

/** The files of a folder with no kustomization that are not applied. All are paths. */
export interface DeployedFolder {
  by: 'Flux' | 'Argo CD';
  folder: string;
  /** The field that names it. */
  field: Written;
  /** YAML files that are no manifests, at which Flux stops. */
  strays: readonly string[];
  /** Files that the controller does not take, for the ending of their names. */
  skipped: readonly string[];
  files: Files;
}

/** A pattern of a git generator that matches nothing in this repository. */
export interface UnmatchedPattern {
  pattern: Traced;
  /** Of the folder that it starts in. */
  missing?: MissingPath;
  /** Another pattern of its generator matches something. */
  hasOtherMatches: boolean;
}

export interface Generated {
  /** Its fields, with the parameters filled in. */
  application: Traced;
  parameters: Traced;
}

/** One Application of an ApplicationSet. */
export interface GeneratedApplication extends Generated, Filling {
  template: Traced;
  /** Those that the ApplicationSet has made before it. */
  earlier: readonly Generated[];
  unfilled: readonly Unfilled[];
  /** A templatePatch that cannot be worked out changes it. */
  isPatched: boolean;
}

/** What a Flux Kustomization has built, and the variables that it fills in. */
export interface Substituting {
  declaration: Declaration;
  /** Before substitution. None if the output has no variable, or if something out of sight may define them. */
  objects: readonly Deployed[];
  variables: Variables;
}

/** A `${` that Flux cannot read, which stops the whole Kustomization. */
export interface UnparsableVariable {
  from: Written;
  /** In Flux's words. */
  reason: string;
  /** Unset in a Secret. */
  written?: string;
  /** Unset if the string is not written out at `from`. */
  span?: Span;
}

/** A file that a build needs and that Flux's copy of the repository lacks. */
export interface ExcludedFile {
  /** The field that names the build's folder. */
  field: Written;
  path: string;
  /** The path of the repository's top. */
  root: string;
  exclusion: Exclusion;
}

declare module '../../model/build-facts' {
  interface BuildFacts {
    declaration: Planned;
    /** All that a declaration deploys, as text. */
    declaredOutput: Followed & { text: string };
    missingPath: MissingPath;
    deployedFolder: DeployedFolder;
    /** One source of an Application. */
    argoSource: Traced;
    applicationRefusal: ApplicationRefusal;
    setRefusal: SetRefusal;
    /** One that Argo CD builds with no `--load-restrictor` in sight. */
    restrictedOverlay: BuiltOverlay;
    unmatchedPattern: UnmatchedPattern;
    /** The merge key of a list's element that no element of the first list has, and the values that those have. */
    unmatchedOverride: { key: Traced; known: string[] };
    generatedApplication: GeneratedApplication;
    substitution: Substituting;
    unparsableVariable: UnparsableVariable;
    excludedFile: ExcludedFile;
  }
}
