import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import QuickLRU from 'quick-lru';
import { digestOf } from '../cache/digest';
import { DEFAULT_VERSION } from '../kubernetes/version';
import type { Build } from '../model/build';
import type { Files } from '../model/files';
import type { Workspace } from './workspace';
import type { TrialRender } from './draft';
import { perObject } from '../model/caching';

const AT_ONCE = Math.min(availableParallelism(), 4);
const MOST_KEPT = 100;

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
  private readonly finished: Map<string, TrialRender>;
  private readonly running = new Map<string, Promise<TrialRender>>();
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
    if (latest && key === `1 ${keyOfRender(latest)}`) return latest;
    const known = this.finished.get(key) ?? this.running.get(key);
    if (known) return known;

    const run = this.limit(() => this.run(key, build, files, take));
    this.running.set(key, run);
    return run;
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

/** A build may read many megabytes, of which a fix changes one file. */
const digests = new QuickLRU<string, { text: string; digest: string }>({ maxSize: 10_000 });

function digestAt(files: Files, uri: string): string | undefined {
  const text = files.text(uri);
  if (text === undefined) return undefined;
  if (digests.get(uri)?.text !== text) digests.set(uri, { text, digest: digestOf(text) });
  return digests.get(uri)!.digest;
}

function keyOf(build: Build, files: Files): string {
  const unsaved = [...files.unsaved.keys()].filter((uri) => build.reads(uri));
  const texts = [...new Set([...build.sources, ...unsaved])].sort().map((uri) => [uri, digestAt(files, uri)]);
  return digestOf(JSON.stringify([build.id, build.recipe, texts]));
}

const keyOfRender = perObject(({ build, files }: TrialRender) => keyOf(build, files));
