import type { Path, Span } from '../../data';
import type { FileObject } from '../../model/file-object';

/** An object that Flux or Argo CD deploys, or the values that it gives a chart. */
export interface Site {
  /** The same for the declarations that make up one application. */
  app: object | string;
  /** What deploys it. */
  build: object;
  namespace?: string;
  /** With its group, if it is a custom one. Values have none. */
  kind?: string;
  /** Of values. */
  release?: string;
  /** Where a field is written. */
  locate(path: Path): { object: FileObject; path: Path };
}

/** A place that names an object. Kinds have no group here, because values seldom give one. */
export interface Mention {
  path: Path;
  kind: string;
  name: string;
  /** Undefined if it may be any. */
  namespace?: string;
  /** The field that has the namespace, unless that is the referrer's own. */
  namespaceAt?: Path;
  /** Of a name that is a part of a string: that part, and where its pieces stand in it. */
  inString?: { text: string; name: Span; namespace?: Span; port?: Span };
  key?: { path: Path; value: string };
  port?: { path: Path; value: number };
  /** Another kind that would do as well. */
  orKind?: string;
  /** The name is `NAMESPACE-NAME`. */
  isJoined?: boolean;
  isAddress?: boolean;
  /** It may as well be a host outside the cluster. */
  mayBeOutside?: boolean;
  mayMake?: boolean;
  isHarmless?: boolean;
  isAwaited?: boolean;
}

export const bareKind = (kind: string): string => kind.split('.')[0]!;

/** Kustomize gives a namespace to the cluster-wide kinds that it does not know, so that of an object proves nothing. */
export const isClusterWide = (kind: string): boolean => /^Cluster[A-Z]|Class$|^Namespace$/.test(kind);
