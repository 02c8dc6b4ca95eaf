// What a Flux or Argo CD object deploys, source by source.
import type {
  Fact,
  Member,
  Output,
  Remote,
  RemoteChart,
  Rendering,
  RenderRequest,
  ValuesSite,
} from '../../model/build';
import type { Files } from '../../model/files';
import type { Delivery } from '../../model/object';
import { quote } from '../../model/wording';
import type { Traced } from '../../provenance/traced';
import { placeOf, type Written } from '../../provenance/written';
import type { Cluster } from './cluster';
import type { Declaration, Surroundings } from './declaration';
import type { Deployed } from './deployed';
import { textAt } from './fields';
import type { Variables } from './flux/variables';
import type { MissingPath } from './missing-path';
import type { ChartUse } from './parts/chart-use';
import type { Unlocated } from './repository';
import type { Writing } from './written-objects';

/** One source of a build. */
export interface Part {
  /** The URIs of the files that it is known to read. */
  sources: readonly string[];
  /** Those of them that decide how it is rendered, or whose text is already in it. */
  inputs?: readonly string[];
  reads?(uri: string): boolean;
  /** The URIs of the files and folders within which `reads` can hold. */
  within?: readonly string[];
  /** Files that are changed on the way, so that they are not whole objects. */
  patched?: readonly string[];
  /** Changes when its output may, though no source has. */
  recipe: unknown;
  /** Those that need no tool. */
  facts?: readonly Fact[];
  /** Undefined if they cannot be told without running a tool. */
  deployed?: readonly Deployed[];
  /** It also deploys what is not among those, from a remote base or a chart. */
  hasUnseen?: boolean;
  /** The charts that it installs, each with its values. */
  releases?: readonly ChartUse[];
  /** A plugin is given its folder, and may make more of it than those. */
  isByPlugin?: boolean;
  /** Of a Flux Kustomization, with its objects before these are filled in. */
  variables?(): Variables;
  unsubstituted?: readonly Deployed[];
  /** What it needs from chart repositories. */
  charts?(files: Files): RemoteChart[];
  remotes?(files: Files): Remote[];
  /** The files that its paths lead to. */
  named?: readonly { from: Written; uri: string }[];
  valuesSites?(): ValuesSite[];
  members?(files: Files): Member[];
  render(request: RenderRequest): Promise<Rendering>;
}

/** What one declaration deploys. An ApplicationSet has one for each Application. */
export interface DeclaredBuild {
  kind: string;
  name: string;
  parts: Part[];
  /** Where its objects go. */
  destination: Cluster;
  delivery: Partial<Delivery>;
  facts?: readonly Fact[];
  /** Files that decide what it is, besides its declaration's. */
  inputs?: readonly string[];
  /** Something that is not followed changes it. */
  isPartial?: boolean;
  /** Why some of its values may differ from those that are deployed. */
  unfilled?: string;
  /** Why it is not rendered, which one of its facts explains. */
  obstacle?: string;
  /** An Application's fields, if they are all known, by which it is held to its project. */
  application?: Traced;
  /** The fields of each AppProject that has the name that it gives. They are alternatives. */
  projects?: readonly Traced[];
}

export interface Followed {
  declaration: Declaration;
  declaredBuild: DeclaredBuild;
  surroundings: Surroundings;
  /** See `BuildAddress`. */
  root: string;
  /** The URI of the file that has the first declaration on the way from its root. */
  start: string;
  /** The nearest render on the way from its root that only a tool could tell. */
  writer?: Writer;
}

export interface Writer {
  /** Among the `Writings`. */
  key: string;
  writing: Writing;
  /** What the declaration that was rendered says. An overlay or a release that is applied by hand has none. */
  spec?: string;
  above?: Writer;
  /** Why what it has written may not be what the cluster gets. */
  doubt?: string;
}

export type Follower = (declaration: Declaration, surroundings: Surroundings) => DeclaredBuild[];

/** A source that needs no tool to tell how it ends. */
export function settled(rendering: Exclude<Rendering, Output>): Part {
  const recipe = ['skipped' in rendering ? rendering.skipped : rendering.failure, rendering.place];
  return { sources: [], recipe, render: async () => rendering };
}

/** The namespace of the objects that name one, if they agree. */
export function soleNamespace(parts: readonly Part[]): string | undefined {
  const namespaces = parts
    .flatMap(({ deployed = [] }) => deployed)
    .flatMap(({ identity }) => (identity.kind === 'Namespace' ? identity.name : (identity.namespace ?? [])));
  return new Set(namespaces).size === 1 ? namespaces[0] : undefined;
}

export const elsewhere = (skipped: string): Part => settled({ skipped, cause: 'elsewhere' });

/** @param ref The field that gives the branch, tag or commit of the source. */
export function unlocated({ unknown, denial }: Unlocated, ref: Traced): Part {
  if (!denial) return elsewhere(unknown);
  const place = placeOf(ref.from);
  return { ...settled({ failure: denial, place }), sources: [place.uri], inputs: [place.uri] };
}

export const failing = (missing: MissingPath): Part => ({
  ...settled({ failure: `The path ${quote(textAt(missing.field))} leads nowhere` }),
  facts: [{ name: 'missingPath', data: missing }],
});
