// How much rendering a report may spend on trying its fixes. Prices follow from the files alone, and never from the
// time that something took, so the same fixes are listed on every machine, with or without a cache.
import { digestOf } from '../cache/digest';
import type { Build } from '../model/build';
import type { Texts } from './draft';
import type { Workspace } from './workspace';

/** Each of these costs as much as one small render. */
const [FINDINGS, CHARACTERS, BUILDS_TO_PLAN] = [25, 40_000, 12];

export class TrialBudget {
  private readonly paid = new Set<string>();

  /** @param left In small renders. */
  constructor(
    private readonly workspace: Workspace,
    private left: number,
  ) {}

  /** Pays for rendering all these builds with these texts, or for none. Returns whether it did. */
  pay(builds: readonly Build[], texts: Texts): boolean {
    const edit = digestOf(JSON.stringify([...texts]));
    const prices = new Map(builds.map((build) => [`${edit} ${build.id}`, this.priceOf(build, texts)]));
    // Flux's and Argo CD's objects are followed again, once for each set of edits.
    if (builds.some(({ plannedFrom }) => plannedFrom?.some((uri) => texts.has(uri))))
      prices.set(edit, Math.floor(this.workspace.builds.all.length / BUILDS_TO_PLAN));
    const due = [...prices].filter(([key]) => !this.paid.has(key));
    const total = due.reduce((sum, [, price]) => sum + price, 0);
    if (total > this.left) return false;
    this.left -= total;
    for (const [key] of due) this.paid.add(key);
    return true;
  }

  private priceOf(build: Build, texts: Texts): number {
    const latest = this.workspace.renders.latest(build.id);
    if (latest && ![...texts.keys()].some((uri) => build.reads(uri))) return 0;
    const size = latest && 'text' in latest.rendering ? latest.rendering.text.length : 0;
    return 1 + Math.floor(size / CHARACTERS) + Math.floor((latest?.findings().length ?? 0) / FINDINGS);
  }
}
