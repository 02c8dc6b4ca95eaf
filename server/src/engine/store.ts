import type { KubeObject } from '../model/object';
import { ANY_CUSTOM_KIND, type Index } from '../model/scope';
import { Dependency } from './dependencies';

export interface StoredObject extends KubeObject {
  /** Its document's place in its file. The offset moves as the file is edited; the order of documents does not. */
  readonly piece: { readonly offset: number };
  /** Its rank among the objects of that document. */
  readonly ordinal: number;
}

/** The same order however the objects arrived, so that edits and a fresh run give the same findings. */
function inReadingOrder(a: StoredObject, b: StoredObject): number {
  if (a.origin.uri !== b.origin.uri) return a.origin.uri < b.origin.uri ? -1 : 1;
  return a.piece.offset - b.piece.offset || a.ordinal - b.ordinal;
}

const NONE: readonly StoredObject[] = [];

export class Bucket extends Dependency {
  /** Most buckets record a query that found nothing, or hold one object. Only the others have a set. */
  private members?: Set<StoredObject>;
  private sorted?: readonly StoredObject[] = NONE;

  constructor(
    private readonly home: Map<string, Bucket>,
    readonly index: Index,
    readonly key: string,
  ) {
    super();
  }

  get objects(): readonly StoredObject[] {
    return (this.sorted ??= [...this.members!].sort(inReadingOrder));
  }

  get size(): number {
    return this.members?.size ?? this.objects.length;
  }

  file(object: StoredObject, action: 'add' | 'delete'): void {
    if (!this.members && this.objects.every((other) => other === object))
      this.sorted = action === 'add' ? [object] : NONE;
    else {
      (this.members ??= new Set(this.objects))[action](object);
      this.sorted = undefined;
    }
    this.changed();
  }

  override changed(): void {
    if (this.isRead) super.changed();
    else this.abandoned();
  }

  override abandoned(): void {
    if (this.size === 0) this.home.delete(this.key);
  }
}

/** Partial objects are filed apart, where only a query for templates finds them. */
export const templateKind = (kind: string): string => `${kind} (template)`;
const ownKind = ({ kind, partial }: KubeObject): string => (partial ? templateKind(kind) : kind);

/** A set of objects with indexes, each built when it is first asked for and kept current after that. */
export class Store {
  private readonly kinds = new Map<string, { objects: Set<StoredObject>; indexes: Index[] }>();
  private readonly indexes = new Map<Index, Map<string, Bucket>>();

  constructor(private readonly filedKind = ownKind) {}

  add(object: StoredObject): void {
    this.addTo(this.filedKind(object), object);
    if (object.kind.includes('.')) this.addTo(ANY_CUSTOM_KIND, object);
  }

  delete(object: StoredObject): void {
    this.deleteFrom(this.filedKind(object), object);
    if (object.kind.includes('.')) this.deleteFrom(ANY_CUSTOM_KIND, object);
  }

  /** Leaves alone those that are in both lists. */
  replace(before: readonly StoredObject[], after: readonly StoredObject[]): void {
    const [old, current] = [new Set(before), new Set(after)];
    for (const object of before) if (!current.has(object)) this.delete(object);
    for (const object of after) if (!old.has(object)) this.add(object);
  }

  bucket(index: Index, key: string): Bucket {
    const buckets = this.indexes.get(index) ?? this.build(index);
    let bucket = buckets.get(key);
    if (!bucket) buckets.set(key, (bucket = new Bucket(buckets, index, key)));
    return bucket;
  }

  count(index: Index, key: string): number {
    return (this.indexes.get(index) ?? this.build(index)).get(key)?.size ?? 0;
  }

  private addTo(kind: string, object: StoredObject): void {
    const { objects, indexes } = this.ofKind(kind);
    objects.add(object);
    for (const index of indexes) this.file(index, object, 'add');
  }

  private deleteFrom(kind: string, object: StoredObject): void {
    const { objects, indexes } = this.ofKind(kind);
    if (objects.delete(object)) for (const index of indexes) this.file(index, object, 'delete');
  }

  private build(index: Index): Map<string, Bucket> {
    const buckets = new Map<string, Bucket>();
    this.indexes.set(index, buckets);
    for (const kind of new Set(index.kinds)) {
      const { objects, indexes } = this.ofKind(kind);
      indexes.push(index);
      for (const object of objects) this.file(index, object, 'add');
    }
    return buckets;
  }

  private file(index: Index, object: StoredObject, action: 'add' | 'delete'): void {
    for (const key of index.keys(object)) this.bucket(index, key).file(object, action);
  }

  private ofKind(kind: string): { objects: Set<StoredObject>; indexes: Index[] } {
    let filed = this.kinds.get(kind);
    if (!filed) this.kinds.set(kind, (filed = { objects: new Set(), indexes: [] }));
    return filed;
  }
}

/** Another store, and the kinds that it gets, if not all. */
export type Share = readonly [store: Store, kinds?: readonly string[]];

/** A store that keeps its objects in other stores as well. */
export class SharingStore extends Store {
  constructor(private readonly shares: readonly Share[]) {
    super();
  }

  override add(object: StoredObject): void {
    super.add(object);
    for (const [store, kinds] of this.shares) if (kinds?.includes(object.kind) ?? true) store.add(object);
  }

  override delete(object: StoredObject): void {
    super.delete(object);
    for (const [store, kinds] of this.shares) if (kinds?.includes(object.kind) ?? true) store.delete(object);
  }
}
