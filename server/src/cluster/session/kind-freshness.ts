import type { ChecksState, ClusterProblem } from '../../protocol';
import type { LiveKind } from '../../kubernetes/cluster/resources';

/** For each kind that is followed: when it was last known to be right, and what stands in the way now. */
export class KindFreshness {
  private readonly confirmed = new Map<LiveKind, number>();
  private readonly faults = new Map<LiveKind, ClusterProblem>();
  private readonly refusals = new Map<LiveKind, ClusterProblem>();

  asOf(kind: LiveKind): number | undefined {
    return this.confirmed.get(kind);
  }

  problemWith(kind: LiveKind): ClusterProblem | undefined {
    return this.faults.get(kind) ?? this.refusals.get(kind);
  }

  confirm(kind: LiveKind, time: number): void {
    this.forget(kind);
    this.confirmed.set(kind, time);
  }

  /** What was read stays, and is stale. */
  interrupt(kind: LiveKind, problem: ClusterProblem): void {
    this.faults.set(kind, problem);
  }

  /** The role forbids the kind, or the dump lacks it. */
  refuse(kind: LiveKind, problem: ClusterProblem): void {
    this.forget(kind);
    this.refusals.set(kind, problem);
  }

  forget(kind: LiveKind): void {
    for (const map of [this.confirmed, this.faults, this.refusals]) map.delete(kind);
  }

  clear(): void {
    for (const map of [this.confirmed, this.faults, this.refusals]) map.clear();
  }

  /** These kinds together are as current as the least current of them. */
  stateOf(kinds: readonly LiveKind[]): ChecksState {
    const interrupted = kinds.filter((kind) => this.faults.has(kind));
    const times = interrupted.flatMap((kind) => this.confirmed.get(kind) ?? []);
    if (interrupted[0]) {
      const staleSince = times.length > 0 ? Math.min(...times) : undefined;
      return { phase: 'stale', staleSince, problem: this.faults.get(interrupted[0]) };
    }
    return { phase: kinds.every((kind) => this.confirmed.has(kind) || this.refusals.has(kind)) ? 'ready' : 'loading' };
  }
}
