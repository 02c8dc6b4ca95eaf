import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { DEFAULT_VERSION } from '../kubernetes/version';
import type { Build } from '../model/build';
import type { Files } from '../model/files';
import type { Workspace } from './workspace';
import type { TrialRender } from './draft';

const AT_ONCE = Math.min(availableParallelism(), 4);
const MOST_KEPT = 100;
const FINDINGS_FOR_A_RENDER = 25;
const BUILDS_FOR_A_RENDER = 12;

const finishedRenders = new WeakMap<Workspace, Map<string, TrialRender>>();

function finishedIn(workspace: Workspace): Map<string, TrialRender> {
  const known = finishedRenders.get(workspace);
  if (known) return known;
  const finished = new Map<string, TrialRender>();
  finishedRenders.set(workspace, finished);
  // A renderer may read files whose text is in no key.
  workspace.listen(({ type }) => {
    if (type === 'disk' || type === 'settings') finished.clear();
  });
  return finished;
}

/** Renders copies of the files, a few at a time, and each set of inputs once. */
export class TrialRenders {
  /** In renders: those that were asked for, with the planning before and the tracing of findings after each. */
  cost = 0;
  private readonly finished: Map<string, TrialRender>;
  private readonly running = new Map<string, Promise<TrialRender>>();
  private readonly planned = new Set<string>();
  private readonly limit = pLimit(AT_ONCE);

  constructor(
    private readonly workspace: Workspace,
    private readonly signal: AbortSignal,
  ) {
    this.finished = finishedIn(workspace);
  }

  /** @param take Another number gives another run on the same inputs. */
  async render(build: Build, edited: ReadonlyMap<string, string>, take = 1): Promise<TrialRender> {
    const files = this.workspace.view.snapshot(edited);
    const key = `${take} ${keyOf(build, files)}`;
    const latest = this.workspace.renders.latest(build.id);
    if (latest && key === `1 ${keyOf(latest.build, latest.files)}`) return latest;
    const known = this.finished.get(key) ?? this.running.get(key);
    if (known) return known;

    this.cost += 1 + Math.floor((latest?.findings().length ?? 0) / FINDINGS_FOR_A_RENDER);
    this.cost += this.costOfPlanning(build, edited);
    const run = this.limit(() => this.run(key, build, files, take));
    this.running.set(key, run);
    return run;
  }

  /** Flux's and Argo CD's objects are followed again, once for each set of edits. */
  private costOfPlanning({ plannedFrom }: Build, edited: ReadonlyMap<string, string>): number {
    if (!plannedFrom?.some((uri) => edited.has(uri))) return 0;
    const key = JSON.stringify([...edited]);
    if (this.planned.has(key)) return 0;
    this.planned.add(key);
    return Math.floor(this.workspace.builds.all.length / BUILDS_FOR_A_RENDER);
  }

  private async run(key: string, build: Build, files: Files, take: number): Promise<TrialRender> {
    const { signal, finished } = this;
    signal.throwIfAborted();
    const { release = `1.${DEFAULT_VERSION}.0` } = this.workspace.settings.for(build.entry);
    const render = { build, files, rendering: await build.render!({ files, release, signal, take }) };
    signal.throwIfAborted();
    this.running.delete(key);
    finished.set(key, render);
    if (finished.size > MOST_KEPT) finished.delete(finished.keys().next().value!);
    return render;
  }
}

function keyOf(build: Build, files: Files): string {
  const unsaved = [...files.unsaved.keys()].filter((uri) => build.reads(uri));
  const texts = [...new Set([...build.sources, ...unsaved])].sort().map((uri) => [uri, files.text(uri)]);
  return createHash('sha256')
    .update(JSON.stringify([build.id, build.recipe, texts]))
    .digest('hex');
}
