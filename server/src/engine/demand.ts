// What some verdicts have asked of the index of objects.
import type { KubeObject } from '../model/object';
import { ANY_CUSTOM_KIND, type Index } from '../model/scope';
import type { Computation, Dependency } from './dependencies';
import { Bucket } from './store';

export class Demand {
  private readonly byKind = new Map<string, Map<Index, Set<string>>>();

  constructor(computations: Iterable<Computation>) {
    const read = new Set<Dependency>();
    for (const { inputs } of computations) for (const input of inputs) read.add(input);
    for (const dependency of read) {
      for (const input of dependency.inputs) read.add(input);
      if (dependency instanceof Bucket) this.add(dependency.index, dependency.key);
    }
  }

  /** Whether some query is about objects of this kind. */
  isFor(kind: string): boolean {
    return this.queriesAbout(kind).length > 0;
  }

  /** Whether some query would have found it. */
  finds(object: KubeObject): boolean {
    return this.queriesAbout(object.kind).some(([index, keys]) => index.keys(object).some((key) => keys.has(key)));
  }

  private add(index: Index, key: string): void {
    for (const kind of index.kinds) {
      const queries = this.byKind.get(kind) ?? new Map<Index, Set<string>>();
      this.byKind.set(kind, queries.set(index, (queries.get(index) ?? new Set<string>()).add(key)));
    }
  }

  private queriesAbout(kind: string): [Index, Set<string>][] {
    return [kind, ...(kind.includes('.') ? [ANY_CUSTOM_KIND] : [])].flatMap((each) => [
      ...(this.byKind.get(each) ?? []),
    ]);
  }
}
