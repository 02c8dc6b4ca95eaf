import type { Lack } from '../kubernetes/cluster/lacks';
import type { KubeObject } from './object';
import type { KindName, PublishedDefinition } from '../kubernetes/api/custom/published';

/** Files objects under keys, so that a rule finds the few that concern it without reading all. Define it once. */
export interface Index {
  readonly kinds: readonly string[];
  keys(object: KubeObject): readonly string[];
}

/** An index, or a kind, whose objects are then found by name. */
export type Lookup = Index | string;

/** Work that many objects share. It may read only its scope and key, and is redone when what it read changes. */
export type Derived<T, Seen = Scope> = (scope: Seen, key: string) => T;

/** The kind that an index names to hold the cluster's pods. */
export const LIVE_POD = 'Pod (live)';

/** The kind that an index names to hold every custom resource. Only `inWorkspace` takes such an index. */
export const ANY_CUSTOM_KIND = '*.*';

export interface ClusterFacts {
  /** The context's name or the dump's, for messages. */
  readonly context: string;
  readonly version?: string;
  /** Kinds that were listed in full. For any other kind, such as a forbidden one, absence proves nothing. */
  readonly knownKinds: readonly string[];
  /** What the role or the dump does not let Leadline read. */
  readonly unknown?: readonly Lack[];
  /** For a dump, when it was saved, in milliseconds since 1970. */
  readonly savedAt?: number;
  /** Set while some of the data is not being kept current. `since` is unset if that data never came. */
  readonly stale?: { readonly since?: number };
}

/** The definitions that come with Leadline, from catalogues and from `$schema` comments. */
export interface Publications {
  /** The best first. */
  definitions(name: KindName): readonly PublishedDefinition[];
  shippedKinds(): readonly KindName[];
}

/** The part of a scope that says which fields a custom kind has. */
export interface DefinitionScope extends Pick<Scope, 'definitions' | 'published'> {
  derive<T>(derived: Derived<T, DefinitionScope>, key?: string): T;
}

/**
 * What an object can see. Every query is recorded, and the object is checked again when the answer changes, so the
 * narrowest query is the fastest. Answers come in a stable order, hold no partial objects, and hold live objects
 * unless a file has the same identity. Live pods are many and change all the time, so only `inCluster` finds them.
 */
export interface Scope {
  all(kind: string): readonly KubeObject[];
  /** In any namespace. Several answers are alternatives, never a conflict. */
  named(kind: string, name: string): readonly KubeObject[];
  /** Those with this `origin.folder`. */
  inFolder(kind: string, folder: string): readonly KubeObject[];
  find(index: Index, key: string): readonly KubeObject[];
  /** Candidates for being filed under all of these keys: the answer for the key that has the fewest. */
  rarest(index: Index, keys: readonly string[]): readonly KubeObject[];
  /** Templates, patches and other sources of renders. They can only be a reason to stay quiet. */
  templates(kind: string, where: { name: string } | { folder: string }): readonly KubeObject[];
  /** Volumes or claims of untitled tabs and, when asked from such a tab, of saved files. They may be about anything. */
  acrossTabs(kind: string): readonly KubeObject[];
  /** From a render or an untitled tab, the plain files' objects of this name. They may be deployed beside it. */
  inPlainFiles(kind: string, name: string): readonly KubeObject[];
  /**
   * In every file and render of the workspace, templates too. What it finds outside the asker's own build may be for
   * another cluster, so that can only be a reason to stay quiet.
   */
  inWorkspace(by: Lookup, key: string): readonly KubeObject[];
  /** The cluster's objects alone, even where a file overrides them. Every scope gets the same list until it changes. */
  inCluster(by: Lookup, key: string): readonly KubeObject[];
  /** Like `inCluster`, but never trimmed. They are read only for the kinds and names that the files have. */
  counterparts(kind: string, name: string): readonly KubeObject[];
  /**
   * The CRDs that serve `API_VERSION KIND`, or all for an empty key. `own` are those of this render and its chart, or
   * of these plain files. `others` are those of the workspace, of .leadline.yaml and of the cluster.
   * `isConfirmed` is set if .leadline.yaml or the cluster has one.
   */
  definitions(key: string): { own: readonly KubeObject[]; others: readonly KubeObject[]; isConfirmed?: boolean };
  published(): Publications;
  /** Set only while cluster checks are on. */
  cluster(): ClusterFacts | undefined;
  derive<T>(derived: Derived<T>, key?: string): T;
}
