import { isDeepStrictEqual } from 'node:util';
import { stringAt, type ValueMap } from '../../data';
import { distinctLacks, explanationsOf, type Lack } from './lacks';
import { LIVE_KINDS, type LiveKind, type Query } from './resources';
import type { Trimmed } from './trimming';

/** What really changed, which for a heartbeat or an unchanged list is nothing. */
export interface Changes {
  changed: Trimmed[];
  removed: Trimmed[];
}

/** How the last attempt to list a kind in a namespace went. `some` is a list that was narrowed by fields. */
type Reading = 'all' | 'some' | { refusal: Lack };

interface KnownKind {
  objects: Map<string, Trimmed>;
  readings: Map<string, Reading>;
}

const EVERY_NAMESPACE = '';

const namespaceOf = (object: ValueMap): string => stringAt(object, 'metadata', 'namespace') ?? 'default';
const keyOf = (object: ValueMap): string => `${namespaceOf(object)}/${stringAt(object, 'metadata', 'name')}`;

/** What is known of a cluster, live or saved: its objects by kind, and where their absence proves nothing. */
export class KnownCluster {
  private readonly kinds = new Map<LiveKind, KnownKind>();

  objects(kind: LiveKind): Trimmed[] {
    return [...(this.kinds.get(kind)?.objects.values() ?? [])];
  }

  /** Whether an object that is not here does not exist: in one namespace, or without one, anywhere. */
  knows(kind: LiveKind, namespace = EVERY_NAMESPACE): boolean {
    const readings = this.kinds.get(kind)?.readings;
    return (readings?.get(namespace) ?? readings?.get(EVERY_NAMESPACE)) === 'all';
  }

  /** Whether any list of the kind has come, however narrow. */
  hasListed(kind: LiveKind): boolean {
    return this.readingsOf(kind).some((reading) => typeof reading === 'string');
  }

  knownKinds(): LiveKind[] {
    return LIVE_KINDS.filter((kind) => this.knows(kind));
  }

  /** Why some of it could not be read. */
  lacks(): Lack[] {
    const readings = LIVE_KINDS.flatMap((kind) => this.readingsOf(kind));
    return distinctLacks(readings.flatMap((reading) => (typeof reading === 'string' ? [] : reading.refusal)));
  }

  /** The same, as sentences. */
  unknown(): string[] {
    return explanationsOf(this.lacks());
  }

  /** The answer to a query. It replaces what was known of its kind in its namespace. */
  setList(query: Query, objects: readonly Trimmed[]): Changes {
    return this.replace(query, query.fields ? 'some' : 'all', objects);
  }

  /** The role forbids it, or the dump lacks it. That is unknown, never empty. */
  setRefused(query: Query, refusal: Lack): Changes {
    return this.replace(query, { refusal }, []);
  }

  /** What a watch has seen since the list. */
  update(kind: LiveKind, { changed = [], removed = [] }: Partial<Changes>): Changes {
    const { objects } = this.entryFor(kind);
    const changes = {
      changed: changed.filter((object) => !isDeepStrictEqual(objects.get(keyOf(object)), object)),
      removed: removed.flatMap((object) => objects.get(keyOf(object)) ?? []),
    };
    for (const object of changes.removed) objects.delete(keyOf(object));
    for (const object of changes.changed) objects.set(keyOf(object), object);
    return changes;
  }

  forget(kind: LiveKind): void {
    this.kinds.delete(kind);
  }

  clear(): void {
    this.kinds.clear();
  }

  private replace({ kind, namespace }: Query, reading: Reading, objects: readonly Trimmed[]): Changes {
    const { readings } = this.entryFor(kind);
    if (!namespace) readings.clear();
    readings.set(namespace ?? EVERY_NAMESPACE, reading);
    const sent = new Set(objects.map(keyOf));
    const isGone = (old: Trimmed): boolean => (!namespace || namespaceOf(old) === namespace) && !sent.has(keyOf(old));
    return this.update(kind, { changed: [...objects], removed: this.objects(kind).filter(isGone) });
  }

  private readingsOf(kind: LiveKind): Reading[] {
    return [...(this.kinds.get(kind)?.readings.values() ?? [])];
  }

  private entryFor(kind: LiveKind): KnownKind {
    const entry = this.kinds.get(kind) ?? { objects: new Map(), readings: new Map() };
    this.kinds.set(kind, entry);
    return entry;
  }
}
