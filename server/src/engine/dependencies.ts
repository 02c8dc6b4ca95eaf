/** Something that computations read. When it changes, they go stale. */
export class Dependency {
  /** Most have one reader, and a set for each would be the larger part of the engine. */
  private readers?: Computation | Set<Computation>;

  get isRead(): boolean {
    return this.readers !== undefined;
  }

  /** What it is worked out from. */
  get inputs(): readonly Dependency[] {
    return [];
  }

  /** Returns whether it is a new one. */
  addReader(reader: Computation): boolean {
    const { readers } = this;
    if (readers instanceof Set) return readers.size < readers.add(reader).size;
    if (readers === reader) return false;
    this.readers = readers ? new Set([readers, reader]) : reader;
    return true;
  }

  deleteReader(reader: Computation): void {
    const { readers } = this;
    const wasLast = readers instanceof Set ? readers.delete(reader) && readers.size === 0 : readers === reader;
    if (!wasLast) return;
    this.readers = undefined;
    this.abandoned();
  }

  changed(): void {
    const { readers } = this;
    if (readers instanceof Set) for (const reader of [...readers]) reader.invalidate();
    else readers?.invalidate();
  }

  /** Called when the last reader has gone. */
  abandoned(): void {}
}

/** Work whose inputs are recorded. */
export class Computation {
  private dependencies: Dependency[] = [];

  constructor(private readonly onStale: () => void) {}

  get inputs(): readonly Dependency[] {
    return this.dependencies;
  }

  read(dependency: Dependency): void {
    if (dependency.addReader(this)) this.dependencies.push(dependency);
  }

  invalidate(): void {
    this.release();
    this.onStale();
  }

  release(): void {
    const { dependencies } = this;
    this.dependencies = [];
    for (const dependency of dependencies) dependency.deleteReader(this);
  }
}
