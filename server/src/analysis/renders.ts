import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Engine, Input } from '../engine/engine';
import { load } from '../files/disk';
import type { FileView } from '../files/file-view';
import { Rendered } from '../findings/rendered';
import { DEFAULT_VERSION } from '../kubernetes/version';
import type { Build, Rendering, RenderRequest } from '../model/build';
import type { Files } from '../model/files';
import { isFileUri, pathOf } from '../model/uris';
import { hasLowPriority, lowPriorityController } from '../render/priority';
import { inputFrom } from './output';
import { keepingStagingFolder } from '../render/staging-folder';
import { unrepeatable } from '../cache/observations';

/** One more than there are cores, because a render also waits for its copy of the files and for this thread. */
const AT_ONCE = Math.min(availableParallelism() + 1, 6);

const FILES_OF_LIKE_SIZE = 25;

/** A build that someone has asked for, so that it is kept current. */
interface Job {
  build: Build;
  isOutdated: boolean;
  isPeer: boolean;
  size?: number;
  /** It is left to the background check, and `update` passes over it. */
  isDeferred?: boolean;
  /** The files that its latest findings name have been loaded. */
  hasPlaces?: boolean;
  /** The build whose sources have been loaded. */
  loadedFor?: Build;
  /** Its latest render has been tried with its `otherValues`. */
  hasCures?: boolean;
  running?: AbortController;
  latest?: Rendered;
  /** While unsaved text breaks the build, the last render that succeeded. Its findings stay, so that they do not blink. */
  lastGood?: Rendered;
  /** The files that it reads, as of one generation of the view. */
  read?: { uris: string[]; by: Build; generation: number };
}

export interface RendersHost {
  view: FileView;
  engine: Engine;
  /** Finds the builds again, if they may have changed. */
  survey(): void;
  /** Tries the branches of a build's templates that its values leave off. */
  tryBranches(build: Build, request: RenderRequest, uris: readonly string[]): Promise<void>;
  /** Tries a render's faults with the other values files of its chart. */
  tryLayers(render: Rendered, others: readonly Rendered[], request: RenderRequest): Promise<Map<string, string>>;
  setOutput(id: string, output: Input | undefined): void;
  markStale(uri: string): void;
  /** A build has a new render, or has gone. */
  onRendered(id: string): void;
}

/** Runs the renderers, a few at a time, and keeps their latest output. */
export class Renders {
  private readonly jobs = new Map<string, Job>();
  private queue: Promise<unknown> = Promise.resolve();
  private heldUntil = 0;
  /** The renders of one update share it until a file changes, and with it all that has been worked out from it. */
  private snapshot?: Files;

  constructor(private readonly host: RendersHost) {
    host.view.listen(() => (this.snapshot = undefined));
  }

  latest(id: string): Rendered | undefined {
    return this.jobs.get(id)?.latest;
  }

  /** The renders whose findings are shown. */
  shown(id: string): Rendered[] {
    const { latest, lastGood } = this.jobs.get(id) ?? {};
    return [lastGood, latest].filter((render) => render !== undefined);
  }

  /** What is shown may be about to change: a render is due, or unsaved text has broken the build. */
  mayChangeSoon(id: string): boolean {
    const job = this.jobs.get(id);
    return job !== undefined && (job.isOutdated || job.running !== undefined || job.lastGood !== undefined);
  }

  /** Nothing starts for this long, as while someone types. */
  holdFor(milliseconds: number): void {
    this.heldUntil = performance.now() + milliseconds;
  }

  async whenQuiet(): Promise<void> {
    while (performance.now() < this.heldUntil) await sleep(this.heldUntil - performance.now());
  }

  /** @param peers They are rendered only to be seen, so they wait their turn. */
  want(builds: readonly Build[], peers: readonly Build[] = []): void {
    for (const build of [...builds, ...peers])
      if (!this.jobs.has(build.id)) this.jobs.set(build.id, { build, isOutdated: true, isPeer: true });
    for (const { id } of builds) this.jobs.get(id)!.isPeer = false;
    for (const { id } of [...builds, ...peers]) {
      this.interrupt(this.jobs.get(id)!);
      this.jobs.get(id)!.isDeferred = false;
    }
  }

  /** With more objects in sight, the findings of the others may name other files. */
  wantMorePeers(peers: readonly Build[]): void {
    this.want([], peers);
    for (const job of this.jobs.values()) if (!job.isPeer) job.hasPlaces = job.hasCures = false;
  }

  /** Adds these builds, and leaves all to the background until they are wanted again. No update may be running. */
  defer(builds: readonly Build[]): void {
    this.want([], builds);
    for (const job of this.jobs.values()) job.isDeferred = job.isPeer = true;
    this.loadSources([...this.jobs.values()].filter(({ isOutdated }) => isOutdated));
  }

  /** What the background has yet to do for a build. */
  deferredWork(id: string): 'render' | 'finish' | undefined {
    const job = this.jobs.get(id);
    if (!job?.isDeferred) return undefined;
    return job.isOutdated ? 'render' : job.hasPlaces ? undefined : 'finish';
  }

  /** Does that work at low priority. It is outside the queue, so that no update waits for it. */
  async doDeferred(id: string, work: 'render' | 'finish'): Promise<void> {
    this.host.survey();
    const job = this.jobs.get(id);
    if (!job || this.deferredWork(id) !== work) return;
    if (work === 'render') return void (await this.run(job, lowPriorityController()));
    this.loadPlacesOf(job);
    await this.findCures(job, lowPriorityController());
  }

  /** Stops what runs in the background. It stays due. */
  interruptDeferred(): void {
    for (const job of this.jobs.values()) this.interrupt(job);
  }

  dropDeferred(): void {
    this.interruptDeferred();
    for (const job of this.jobs.values()) if (job.isDeferred) this.drop(job);
  }

  /** Takes the result of a survey. */
  follow(builds: readonly Build[]): void {
    const byId = new Map(builds.map((build) => [build.id, build]));
    for (const [id, job] of this.jobs) {
      const build = byId.get(id);
      if (build?.recipe !== job.build.recipe) this.outdateJob(job);
      if (build) job.build = build;
      else this.drop(job);
    }
  }

  /** Those that read a file, or all. Returns whether there are any. */
  outdate(uri?: string): boolean {
    const jobs = [...this.jobs.values()].filter(({ build }) => uri === undefined || build.reads(uri));
    for (const job of jobs) this.outdateJob(job);
    // It may hold the text of a file that the view does not follow.
    if (jobs.length > 0) this.snapshot = undefined;
    return jobs.length > 0;
  }

  /** An edit moves the findings of the renders that read the file. */
  sourceEdited(uri: string): void {
    if (!isFileUri(uri)) return;
    for (const job of this.jobs.values())
      if (job.build.reads(uri)) for (const each of this.forgetFindings(job)) this.host.markStale(each);
  }

  /** The verdicts on an output have changed. Returns the files on which a finding may now land. */
  outputChanged(id: string): readonly string[] {
    const job = this.jobs.get(id);
    return job ? this.forgetFindings(job) : [];
  }

  /**
   * @param only The ids of the builds to render, if not all that are due.
   * @param beforeJudging Is given the outputs that are about to be judged.
   */
  update(
    onRendered: (build: Build) => void = () => {},
    only?: ReadonlySet<string>,
    beforeJudging?: (ids: string[]) => void,
  ): Promise<unknown> {
    const work = async (): Promise<void> => {
      for (;;) {
        await this.whenQuiet();
        this.host.survey();
        const due = [...this.jobs.values()].filter(
          ({ isOutdated, isDeferred, build }) => isOutdated && !isDeferred && only?.has(build.id) !== false,
        );
        if (this.loadSources(due)) continue;
        const job = largestOf(due.filter(({ isPeer }) => !isPeer)) ?? largestOf(due);
        if (!job) return;
        if (await this.run(job)) onRendered(job.build);
      }
    };
    const renderAll = async (): Promise<void> => {
      this.snapshot = undefined;
      do await Promise.all(Array.from({ length: AT_ONCE }, work));
      while (await this.loadPlaces(beforeJudging));
      const limit = pLimit(AT_ONCE);
      await Promise.all(Array.from(this.jobs.values(), (job) => job.isDeferred || limit(() => this.findCures(job))));
    };
    const updated = this.queue.then(() => keepingStagingFolder(renderAll));
    this.queue = updated.catch(() => {});
    return updated;
  }

  /** Stops what is running, and wants nothing more. */
  stop(): void {
    for (const job of this.jobs.values()) job.running?.abort();
    this.jobs.clear();
  }

  /** All at once, because each file that is loaded brings another survey. Returns whether one was. */
  private loadSources(jobs: readonly Job[]): boolean {
    const { view } = this.host;
    const { generation } = view;
    for (const job of jobs.filter(({ build, loadedFor }) => loadedFor !== build)) {
      job.loadedFor = job.build;
      for (const uri of job.build.sources) if (!view.state(uri).disk) load(view, pathOf(uri));
    }
    return view.generation !== generation;
  }

  /** A finding may lie in a file that nobody named or opened, such as a template. Returns whether one did. */
  private async loadPlaces(beforeJudging?: (ids: string[]) => void): Promise<boolean> {
    const { view } = this.host;
    const { generation } = view;
    const due = [...this.jobs.values()].filter(({ isPeer, hasPlaces }) => !isPeer && !hasPlaces);
    beforeJudging?.(due.map(({ build }) => build.id));
    for (const job of due) {
      this.loadPlacesOf(job);
      // What is held weakly can be collected only after a turn of the event loop.
      await nextTurn();
    }
    return view.generation !== generation;
  }

  private loadPlacesOf(job: Job): void {
    const { view } = this.host;
    job.hasPlaces = true;
    const isLacking = (uri: string): boolean =>
      job.build.reads(uri) && !view.content(uri) && !view.settings.isIgnored(uri);
    for (const uri of job.latest?.placesNamed().filter(isLacking) ?? []) load(view, pathOf(uri));
  }

  private async findCures(job: Job, running = new AbortController()): Promise<void> {
    const { latest, build } = job;
    if (!latest || !build.otherValues?.length || job.hasCures || job.isOutdated) return;
    const { signal } = (job.running = running);
    const others = [...this.jobs.values()].flatMap(
      (other) => (other.build.entry === build.entry && other.latest) || [],
    );
    const cures = await this.host.tryLayers(latest, others, this.requestFor(build, latest.files, signal));
    if (job.running === running) job.running = undefined;
    job.hasCures = !signal.aborted;
    if (signal.aborted || cures.size + latest.cures.size === 0) return;
    latest.cures = cures;
    for (const uri of this.filesOf(job)) this.host.markStale(uri);
  }

  private requestFor({ entry }: Build, files: Files, signal: AbortSignal): RenderRequest {
    const { release = `1.${DEFAULT_VERSION}.0` } = this.host.view.settings.for(entry);
    return { files, release, signal };
  }

  /** Returns whether it ran to the end. */
  private async run(job: Job, running = new AbortController()): Promise<boolean> {
    const { view, engine } = this.host;
    const { build } = job;
    for (const uri of build.sources) if (!view.state(uri).disk) load(view, pathOf(uri));
    job.isOutdated = false;
    const files = (this.snapshot ??= view.snapshot());
    // Read now, so that provenance sees what the renderer does.
    for (const uri of this.filesOf(job)) files.text(uri);
    const { signal } = (job.running = running);
    const request = this.requestFor(build, files, signal);
    const rendering = await build.render!(request).catch(asSkip);
    if ('text' in rendering && !signal.aborted) await this.host.tryBranches(build, request, this.filesOf(job));
    if (job.running === running) job.running = undefined;
    if (signal.aborted) return false;
    // The fault may lie in a file that no scan looks for, such as _helpers.tpl.
    const place = 'failure' in rendering ? rendering.place : undefined;
    if (place && !view.content(place.uri)) load(view, pathOf(place.uri));
    const checked = new Set(this.filesOf(job).filter((uri) => engine.files.has(uri)));
    this.replace(job, new Rendered(engine, build, rendering, files, (id) => this.shown(id)[0], checked));
    return true;
  }

  private replace(job: Job, latest: Rendered | undefined): void {
    const { id } = job.build;
    const before = this.shownFiles(job);
    const isHalfTyped = latest?.succeeded === false && this.filesOf(job).some((uri) => this.host.view.isUnsaved(uri));
    job.lastGood = isHalfTyped ? [job.latest, job.lastGood].find((render) => render?.succeeded) : undefined;
    // Until it is tried again, so that a finding does not blink.
    if (latest && job.latest) latest.cures = job.latest.cures;
    job.latest = latest;
    job.hasPlaces = job.hasCures = false;
    this.host.setOutput(id, inputFrom(job.build, (job.lastGood ?? latest)?.rendering));
    for (const uri of new Set([id, ...before, ...this.filesOf(job)])) this.host.markStale(uri);
    this.host.onRendered(id);
  }

  private drop(job: Job): void {
    this.jobs.delete(job.build.id);
    this.replace(job, undefined);
  }

  private interrupt(job: Job): void {
    if (job.running && hasLowPriority(job.running.signal)) this.outdateJob(job);
  }

  private outdateJob(job: Job): void {
    job.isOutdated = true;
    job.running?.abort();
  }

  /** Returns the files that may have shown them. */
  private forgetFindings(job: Job): readonly string[] {
    return (job.lastGood ?? job.latest)?.forgetFindings() ? this.filesOf(job) : [];
  }

  /** Those that the latest render read, which a survey since then may have changed. */
  private shownFiles({ latest }: Job): string[] {
    return latest ? filesReadBy(latest.build, this.host.view) : [];
  }

  private filesOf(job: Job): string[] {
    const { view } = this.host;
    const { generation } = view;
    const by = job.build;
    if (job.read?.by !== by || job.read.generation !== generation)
      job.read = { uris: filesReadBy(by, view), by, generation };
    return job.read.uris;
  }
}

/** It goes first, or the other cores would be idle while it ends the run. Those of like size keep their order. */
function largestOf(jobs: readonly Job[]): Job | undefined {
  const sizeOf = (job: Job): number => (job.size ??= Math.floor(job.build.sources.length / FILES_OF_LIKE_SIZE));
  return jobs.reduce<Job | undefined>((best, job) => (best && sizeOf(best) >= sizeOf(job) ? best : job), undefined);
}

function filesReadBy(build: Build, view: FileView): string[] {
  return view.urisWithin(build.within).filter((uri) => build.reads(uri));
}

/** Such as a full disk where the copy of unsaved files is made. */
function asSkip(error: unknown): Rendering {
  unrepeatable();
  return { skipped: error instanceof Error ? error.message : String(error) };
}
