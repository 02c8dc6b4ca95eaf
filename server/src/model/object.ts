import type { Path, ValueMap } from '../data';
import type { YamlDocument } from '../syntax/document';

/** How the objects of a render reach the cluster. */
export interface Delivery {
  /** Nothing else adds to the build, so what it refers to as its own and lacks is missing. */
  isComplete: boolean;
  /** A base, a chart or a dependency of the build is not fetched, and may hold any object. */
  lacksPart?: boolean;
  /** Where objects go that name none. Their `namespace` has it, and their `data` does not. */
  namespace?: string;
  /** The name of the Helm release. */
  release?: string;
  by?: 'Flux' | 'Argo CD';
  /** The Flux or Argo CD object that has it deployed. */
  declaredBy?: { kind: string; name: string; namespace?: string };
  /** Builds with the same value share a scope. */
  cluster?: string;
  /** It joins several sources, of which a later one may replace an earlier one's object on purpose. */
  joinsSources?: boolean;
  createsNamespace?: boolean;
  /** An object that cannot be updated is deleted and made again. */
  recreates?: boolean;
  /** An object that names no namespace is refused. */
  needsNamespace?: boolean;
  /** The one that all its other objects are in. */
  likelyNamespace?: string;
}

/**
 * What a test or a script takes a file for, if not for a manifest. A cluster or a result is compared with an
 * `assertion`, and a `sample` is an input that no cluster gets. In a `template`, Chainsaw fills in values such as
 * `($namespace)`.
 */
export type FileUse = 'patch' | 'assertion' | 'sample' | 'template';

/** Why a file is not deployed as it stands, so that it is checked only when it is open or named. */
export type NotDeployed = 'test' | 'scaffold' | 'commented-out' | 'abandoned';

export interface Origin {
  type: 'file' | 'render' | 'live';
  uri: string;
  /** Objects with the same value stand beside each other: one folder, one render or one cluster. */
  folder: string;
  /** Of a render. */
  delivery?: Delivery;
  use?: FileUse;
  /** The words that a script replaces before it applies the file, with spaces between them. */
  placeholders?: string;
  /** Only a test applies the file, so its CRDs define kinds in this folder alone. */
  testedIn?: string;
  /** It is a Component that nothing builds, though all those beside it are built. */
  isUnusedComponent?: boolean;
}

/** What the other files tell of one. */
export type Usage = Pick<Origin, 'use' | 'placeholders' | 'testedIn' | 'isUnusedComponent'>;

export const isSameUsage = (a: Usage, b: Usage): boolean =>
  a.use === b.use &&
  a.placeholders === b.placeholders &&
  a.testedIn === b.testedIn &&
  a.isUnusedComponent === b.isUnusedComponent;

/** Anything that rules judge: a manifest, a component's configuration, a resolv.conf, a live object. */
export interface KubeObject {
  /**
   * The bare kind for Kubernetes' own groups (`Service`), else with its group (`Service.serving.knative.dev`).
   * Files that have no kind get one of the constants below.
   */
  readonly kind: string;
  readonly name?: string;
  /** If omitted, it may be any namespace. */
  readonly namespace?: string;
  readonly data: ValueMap;
  /** A patch or a template. What it says is so, but what it leaves out is unknown. */
  readonly partial: boolean;
  /**
   * Read from the output of `kubectl get` or `describe`, so it exists in a cluster, perhaps beside others that are not
   * shown. A field that is shown as empty is absent, and one that is not shown holds `UNKNOWN`.
   */
  readonly printed?: boolean;
  readonly origin: Origin;
  /** Its text has a slip or does not parse, so its data is a guess. It counts as partial, and no rule judges it. */
  readonly guessed?: boolean;
  /** The string of another object that this one is written in, and which of that string's documents it is. */
  readonly host?: { object: KubeObject; path: Path; document?: number };
  /** The document that it is written in. Live objects and resolv.conf have none. */
  readonly document?: YamlDocument;
  /** Of a large CRD that is only indexed: its document. `data` may then lack the schemas. */
  readonly unreadText?: string;
  /** Where it stands in that document: empty, except for the items of a list. */
  readonly path: Path;
}

/** `data` is `{ text, encoding? }`, where `encoding` is that of a byte order mark. Spans count in `text`. */
export const RESOLV_CONF = 'resolv.conf';
/** A Kubernetes document with a syntax problem, a repeated key, an early end or a limit passed. See its `document`. */
export const FLAWED_DOCUMENT = 'flawed document';

/** Plainly a manifest, but with no `apiVersion` or no `kind`. */
export const UNTYPED_MANIFEST = 'untyped manifest';

export function describe({ kind, name }: KubeObject): string {
  const bare = kind === RESOLV_CONF ? kind : kind.split('.')[0]!;
  return name === undefined ? bare : `${bare} "${name}"`;
}

export function isUnsaved(uri: string): boolean {
  return uri.startsWith('untitled:');
}

/** kubectl's output says nothing about the objects of another file. */
export function mayBeSameCluster(a: KubeObject, b: KubeObject): boolean {
  return !(a.printed || b.printed) || a.origin.uri === b.origin.uri;
}

export function mayShareNamespace(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined || a === b;
}
