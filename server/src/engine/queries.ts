import { CLUSTER_SCOPED_KINDS } from '../kubernetes/kinds';
import { mayShareNamespace, type KubeObject } from '../model/object';
import {
  LIVE_POD,
  type ClusterFacts,
  type Derived,
  type Index,
  type Lookup,
  type Publications,
  type Scope,
} from '../model/scope';
import { isInside } from '../model/uris';
import { DEFINITIONS } from './definitions';
import { Computation, Dependency } from './dependencies';
import { Store, templateKind, type StoredObject } from './store';
import { NOTHING_PUBLISHED, type Published } from './published';
import { perObject } from '../model/caching';

export interface Surroundings {
  /** Stores whose cluster-wide objects are seen too, as a render sees the plain files' classes and volumes. */
  outer: readonly Store[];
  /** Namespaced kinds that are seen in those stores too. */
  alsoShared?: readonly string[];
  /** What `Scope.acrossTabs` reads. */
  acrossTabs?: readonly Store[];
  /** What `Scope.inWorkspace` reads. */
  everything?: Store;
  /** The CRDs of the workspace, and last those of .leadline.yaml. */
  definitions?: readonly Store[];
  /** The one of those stores that this scope's CRDs join. */
  sharesDefinitions?: Store;
  /** For a chart, the folder of its CRDs, which are not in its render. */
  crdFolder?: string;
  published?: Published;
  live?: Store;
  counterparts?: Store;
  cluster?: ClusterFacts;
}

/** A shared result. It lasts until an input changes or its last reader goes. */
class Memo<T> extends Dependency {
  readonly value: T;
  private readonly computation = new Computation(() => {
    this.discard();
    this.changed();
  });

  constructor(
    compute: (reader: Computation) => T,
    private readonly discard: () => void,
  ) {
    super();
    this.value = compute(this.computation);
  }

  override get inputs(): readonly Dependency[] {
    return this.computation.inputs;
  }

  override abandoned(): void {
    this.computation.release();
    this.discard();
  }
}

/** The objects of one workspace folder, render or lone file, and what they see around them. */
export class ObjectScope {
  private readonly memos = new Map<object, Map<string, Memo<unknown>>>();
  /** Its CRDs, also those that are not read. */
  readonly definitions = new Store();

  constructor(
    readonly surroundings: Surroundings,
    readonly store = new Store(),
  ) {}

  replaceDefinitions(before: readonly StoredObject[], after: readonly StoredObject[]): void {
    if (before.length + after.length === 0) return;
    this.definitions.replace(before, after);
    this.surroundings.sharesDefinitions?.replace(before, after);
  }

  /** Queries that record what they read as inputs of `reader`. */
  queries(reader: Computation, uri?: string): Scope {
    return new Queries(this, reader, uri);
  }

  /**
   * Whether no object of these kinds is in the workspace or the cluster, not even as a template. Only absence is
   * recorded: a rule that runs records what it reads, and editing one such object must not recheck all the others.
   */
  lacks(kinds: readonly string[], reader: Computation): boolean {
    const { everything = this.store, live } = this.surroundings;
    const [inFiles, inCluster] = indexesOfKinds(kinds);
    if (everything.count(inFiles, '') > 0 || (live && live.count(inCluster, '') > 0)) return false;
    reader.read(everything.bucket(inFiles, ''));
    if (live) reader.read(live.bucket(inCluster, ''));
    return true;
  }

  memo<T>(identity: object, key: string, compute: (reader: Computation) => T): Memo<T> {
    const memos = this.memos.get(identity) ?? new Map<string, Memo<unknown>>();
    this.memos.set(identity, memos);
    let memo = memos.get(key) as Memo<T> | undefined;
    if (!memo) memos.set(key, (memo = new Memo(compute, () => memos.delete(key))));
    return memo;
  }
}

const basicIndexes = new Map<string, Index>();

function basicIndex(kind: string): Index {
  let index = basicIndexes.get(kind);
  if (!index) {
    index = { kinds: [kind], keys: ({ name, origin }) => ['', `name ${name}`, `folder ${origin.folder}`] };
    basicIndexes.set(kind, index);
  }
  return index;
}

/** For files and for a cluster, each with all the objects of these kinds under one key. */
const indexesOfKinds = perObject<[Index, Index], readonly string[]>((kinds) => [
  withTemplates({ kinds, keys: () => [''] }),
  { kinds: kinds.map((kind) => (kind === 'Pod' ? LIVE_POD : kind)), keys: () => [''] },
]);

const templateIndexes = new WeakMap<Index, Index>();

function withTemplates(index: Index): Index {
  let wider = templateIndexes.get(index);
  if (!wider) {
    wider = { ...index, kinds: index.kinds.flatMap((kind) => [kind, templateKind(kind)]) };
    templateIndexes.set(index, wider);
  }
  return wider;
}

const NO_STORES: readonly Store[] = [];

class Queries implements Scope {
  constructor(
    private readonly scope: ObjectScope,
    private readonly reader: Computation,
    /** The file that asks. A result that several files share has none. */
    private readonly uri?: string,
  ) {}

  all(kind: string): readonly KubeObject[] {
    return this.find(basicIndex(kind), '');
  }

  named(kind: string, name: string): readonly KubeObject[] {
    return this.find(basicIndex(kind), `name ${name}`);
  }

  inFolder(kind: string, folder: string): readonly KubeObject[] {
    return this.find(basicIndex(kind), `folder ${folder}`);
  }

  templates(kind: string, where: { name: string } | { folder: string }): readonly KubeObject[] {
    return 'name' in where
      ? this.named(templateKind(kind), where.name)
      : this.inFolder(templateKind(kind), where.folder);
  }

  acrossTabs(kind: string): readonly KubeObject[] {
    return (this.scope.surroundings.acrossTabs ?? []).flatMap((store) => this.read(store, basicIndex(kind), ''));
  }

  inPlainFiles(kind: string, name: string): readonly KubeObject[] {
    return this.scope.surroundings.outer.flatMap((store) => this.read(store, basicIndex(kind), `name ${name}`));
  }

  inWorkspace(by: Lookup, key: string): readonly KubeObject[] {
    const { everything = this.scope.store } = this.scope.surroundings;
    if (typeof by !== 'string') return this.read(everything, withTemplates(by), key);
    return [by, templateKind(by)].flatMap((kind) => this.read(everything, basicIndex(kind), `name ${key}`));
  }

  inCluster(by: Lookup, key: string): readonly KubeObject[] {
    const { live } = this.scope.surroundings;
    if (!live) return [];
    return typeof by === 'string' ? this.read(live, basicIndex(by), `name ${key}`) : this.read(live, by, key);
  }

  counterparts(kind: string, name: string): readonly KubeObject[] {
    const { counterparts } = this.scope.surroundings;
    return counterparts ? this.read(counterparts, basicIndex(kind), `name ${name}`) : [];
  }

  definitions(key: string): ReturnType<Scope['definitions']> {
    const { definitions = [], live, crdFolder } = this.scope.surroundings;
    const holdsForAsker = ({ origin: { testedIn } }: KubeObject): boolean =>
      testedIn === undefined || (this.uri !== undefined && isInside(this.uri, testedIn));
    const crdsIn = (store: Store): KubeObject[] => this.read(store, DEFINITIONS, key).filter(holdsForAsker);
    const around = [...definitions, ...(live ? [live] : [])].flatMap(crdsIn);
    const inChart = around.filter(({ origin }) => crdFolder !== undefined && isInside(origin.uri, crdFolder));
    const own = new Set([...crdsIn(this.scope.definitions), ...inChart]);
    const isConfirmed = [definitions.at(-1), live].some((store) => store && crdsIn(store).length > 0);
    return { own: [...own], others: around.filter((crd) => !own.has(crd)), isConfirmed };
  }

  published(): Publications {
    const { published } = this.scope.surroundings;
    if (published) this.reader.read(published);
    return published ?? NOTHING_PUBLISHED;
  }

  cluster(): ClusterFacts | undefined {
    return this.scope.surroundings.cluster;
  }

  find(index: Index, key: string): readonly KubeObject[] {
    const { live } = this.scope.surroundings;
    if (!live && this.outerFor(index).length === 0) return this.read(this.scope.store, index, key);
    return this.remember(index, key, (queries) => [
      ...queries.inFiles(index, key),
      ...(live ? queries.read(live, index, key).filter((object) => !queries.isOverridden(object)) : []),
    ]);
  }

  rarest(index: Index, keys: readonly string[]): readonly KubeObject[] {
    const [rarest] = keys.toSorted((a, b) => this.scope.store.count(index, a) - this.scope.store.count(index, b));
    return rarest === undefined ? [] : this.find(index, rarest);
  }

  derive<T>(derived: Derived<T>, key = ''): T {
    return this.remember(derived, key, (queries) => derived(queries, key));
  }

  private remember<T>(identity: object, key: string, compute: (queries: Queries) => T): T {
    const memo = this.scope.memo(identity, key, (reader) => compute(new Queries(this.scope, reader)));
    this.reader.read(memo);
    return memo.value;
  }

  private inFiles(index: Index, key: string): KubeObject[] {
    return [
      ...this.read(this.scope.store, index, key),
      ...this.outerFor(index).flatMap((store) =>
        this.read(store, index, key).filter(({ kind }) => this.isShared(kind)),
      ),
    ];
  }

  private outerFor({ kinds }: Index): readonly Store[] {
    const { outer } = this.scope.surroundings;
    return outer.length > 0 && kinds.some((kind) => this.isShared(kind)) ? outer : NO_STORES;
  }

  private isShared(kind: string): boolean {
    return CLUSTER_SCOPED_KINDS.has(kind) || this.scope.surroundings.alsoShared?.includes(kind) === true;
  }

  private isOverridden({ kind, name, namespace }: KubeObject): boolean {
    return this.inFiles(basicIndex(kind), `name ${name}`).some(
      (file) => !file.printed && mayShareNamespace(file.namespace, namespace),
    );
  }

  private read(store: Store, index: Index, key: string): readonly KubeObject[] {
    const bucket = store.bucket(index, key);
    this.reader.read(bucket);
    return bucket.objects;
  }
}
