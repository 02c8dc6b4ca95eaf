import { CONFIGURATION_FILE } from '../config/configuration-file';
import type { Settings, SettingsStore } from '../config/settings';
import { withChecks } from '../engine/build-checks';
import type { CheckedFile } from '../engine/checked-file';
import { Engine, type Input } from '../engine/engine';
import type { BrowsedObjects, LiveChanges } from '../engine/live';
import type { Checking } from '../engine/verdict';
import { load, loadSurroundings } from '../files/disk';
import { FileView, type FileEvent } from '../files/file-view';
import type { Storage } from '../files/storage';
import { ownFindings, shownFindings } from '../findings/file-findings';
import { reconcile, type Surroundings } from '../findings/reconcile';
import type { Rendered } from '../findings/rendered';
import type { IdeContext } from '../ide/context';
import type { Build } from '../model/build';
import type { Finding } from '../model/finding';
import { isSameUsage, type KubeObject } from '../model/object';
import type { ClusterFacts } from '../model/scope';
import { fileUri, isFileUri, nameOf, pathOf } from '../model/uris';
import { Builds, type BuildOptions } from '../render/builds';
import { isIgnoredTemplate } from '../render/helm/chart-template';
import { BranchTrials } from './branch-trials';
import { curesOf } from './layer-trials';
import { NamedDefinitions } from './named-definitions';
import { Overruled } from './overruled';
import { Renders } from './renders';
import { PublishedDefinitions, type PublishedOptions } from './published/published-definitions';
import type { Cache } from '../cache/cache';
import { PassedValidations } from '../engine/passed-validations';
import { SharedDraft } from './shared-draft';

/** `file`: a checked text has changed. `stale`: a document's findings may have. `rendered`: an output has. */
export type WorkspaceEvent = FileEvent | { type: 'file' | 'stale' | 'rendered'; uri: string };

/** The state behind an `Analysis`: texts go into `view`, and findings come out. All is keyed by canonical URI. */
export class Workspace implements IdeContext {
  readonly view: FileView;
  readonly builds: Builds;
  readonly engine: Engine;
  readonly renders: Renders;
  readonly namedDefinitions: NamedDefinitions;
  readonly published: PublishedDefinitions;
  readonly passed: PassedValidations;
  /** Documents whose findings may have changed since `findings` last gave them. */
  readonly stale = new Set<string>();

  /** Set where builds are rendered in the background. Starts those that are wanted, and returns whether it may. */
  renderSoon?: () => boolean;
  /** Returns whether the check of all builds will come to these, so that nothing else needs to render them. */
  leaveToBackground?: (builds: readonly Build[]) => boolean;

  /** For each file, those that may show the findings which arise in it. */
  private readonly sides = new Map<string, Set<string>>();
  private readonly drafts = new SharedDraft(this);
  private readonly branches = new BranchTrials(this);
  /** The input that each rendered build gives the engine. */
  private readonly outputs = new Map<string, Input>();
  /** For each file, those whose findings point into it. */
  private readonly mentions = new Map<string, Set<string>>();
  /** Open files that have been parts of a render. Once deleted they stay so, whichever change is heard of first. */
  private readonly openParts = new Set<string>();
  /** The files that the engine was last denied, because they are not deployed. */
  private readonly leftOut = new Set<string>();
  private readonly overruled = new Overruled();
  private readonly listeners: ((event: WorkspaceEvent) => void)[] = [];

  constructor(options: Checking & BuildOptions & PublishedOptions & { disk?: Storage; cache?: Cache }) {
    const view = (this.view = new FileView(options.disk, options.cache));
    const markStale = (uri: string): void => this.markStale(uri);
    this.builds = new Builds(view, options, (build, files) => withChecks(build, files, options));
    this.published = new PublishedDefinitions(view, () => this.files, options);
    this.passed = new PassedValidations(options.cache, () => [
      'passed',
      view.roots.filter(isFileUri).map((root) => view.git.repositoryOf(pathOf(root)) ?? pathOf(root)),
    ]);
    this.engine = new Engine({
      published: this.published,
      checking: { ...options, passed: this.passed },
      settingsOf: (uri) => this.settingsOf(uri),
      rootOf: (uri) => view.rootOf(uri),
      onStale: markStale,
    });
    this.namedDefinitions = new NamedDefinitions(view, this.engine.scopes.namedDefinitions);
    this.renders = new Renders({
      view,
      engine: this.engine,
      survey: () => this.survey(),
      tryBranches: (build, request, uris) => this.branches.run(build, request, uris),
      tryLayers: (render, others, request) => curesOf(this.drafts, render, others, request),
      setOutput: (id, output) => this.setOutput(id, output),
      markStale,
      onRendered: (uri) => this.emit({ type: 'rendered', uri }),
    });
    view.listen((event) => this.follow(event));
  }

  get files(): ReadonlyMap<string, CheckedFile> {
    return this.engine.files;
  }

  get settings(): SettingsStore {
    return this.view.settings;
  }

  get browsed(): BrowsedObjects {
    return this.engine.browsed;
  }

  /** Listeners are called in the middle of a change, so they should only take note of it. */
  listen(listener: (event: WorkspaceEvent) => void): void {
    this.listeners.push(listener);
  }

  setRoots(roots: readonly string[]): void {
    this.view.roots = roots;
    this.engine.scopes.setRoots(roots);
    this.rereadAll();
  }

  setCluster(cluster: ClusterFacts | undefined): void {
    this.engine.setCluster(cluster);
  }

  applyLive(changes: LiveChanges): void {
    this.engine.scopes.live.apply(changes);
  }

  /** The whole live objects that files would be applied over. */
  applyCounterparts(changes: LiveChanges): void {
    this.engine.scopes.counterparts.apply(changes);
  }

  /** Loads what decides how a folder's files are read: its configuration, and the chart or overlay that it lies in. */
  loadSurroundings(folder: string): void {
    loadSurroundings(this.view, folder, [[CONFIGURATION_FILE], ...this.builds.entryNames]);
  }

  /** Loads those of these files in which Flux or Argo CD is told what to deploy. */
  loadDeclarations(paths: readonly string[]): void {
    const { view, builds } = this;
    for (const path of paths) {
      const uri = fileUri(path);
      const content = /\.(ya?ml|json)$/.test(path) && !view.state(uri).disk ? view.disk.textFile(path) : undefined;
      if (content && (builds.declares(uri, content.text) || builds.mayDeclare(uri, content.text)))
        view.setDisk(uri, content);
    }
  }

  /** Finds the builds again, if a file that defines them has changed. */
  survey(): void {
    const { builds } = this;
    if (!builds.survey()) return;
    this.renders.follow(builds.all.filter((build) => builds.isInEffect(build)));
    for (const uri of this.view.uris) if (this.leftOut.has(uri) !== Boolean(builds.leftOutAs(uri))) this.reread(uri);
    for (const [uri, { reading }] of this.files) {
      if (reading.partial === builds.isPartial(uri) && isSameUsage(reading.origin, builds.usageOf(uri))) continue;
      // It may have been deleted along with its mention, as by a switch of branch.
      if (this.openParts.has(uri)) load(this.view, pathOf(uri));
      this.reread(uri);
    }
  }

  markStale(uri: string): void {
    for (const changed of [uri, ...this.renders.outputChanged(uri)]) {
      for (const each of [changed, ...(this.sides.get(changed) ?? [])]) this.stale.add(each);
      this.emit({ type: 'stale', uri: changed });
    }
  }

  /** The objects of all files and renders. */
  objects(): KubeObject[] {
    return [...this.files.values()].flatMap(({ objects }) => objects);
  }

  findings(uri: string): Finding[] {
    const file = this.files.get(uri);
    const findings = file ? this.findingsIn(file) : [];
    this.stale.delete(uri);
    for (const other of findings.flatMap(({ related }) => related)) {
      this.mentions.set(other.uri, (this.mentions.get(other.uri) ?? new Set<string>()).add(uri));
    }
    return findings;
  }

  /** The findings of the objects that start before `offset`. None if a render has a say in them. */
  findingsAbove(uri: string, offset: number): Finding[] {
    const file = this.files.get(uri);
    if (!file || file.reading.partial || this.builds.wantedFor([uri]).length > 0) return [];
    const settings = this.settingsOf(uri);
    const objects = file.objects.filter(({ piece }) => piece.offset < offset);
    return shownFindings(file, ownFindings(file, settings, this.engine.host.checking, objects), settings);
  }

  rendersOf(uri: string): Rendered[] {
    return this.builds.wantedFor([uri]).flatMap(({ id }) => this.renders.shown(id));
  }

  /** Whether a file, wherever it lies, has a finding of a build that also reads an open file or one of the folders. */
  isReached(uri: string): boolean {
    const { view } = this;
    const isInUse = (other: string): boolean => view.rootOf(other) !== undefined || view.isOpenOrNamed(other);
    const isWanted = (build: Build): boolean =>
      view.urisWithin(build.within).some((other) => isInUse(other) && build.reads(other));
    return this.rendersOf(uri).some((render) => render.placesShown().includes(uri) && isWanted(render.build));
  }

  /** What the findings of a file rest on, beyond its own renders. */
  surroundingsOf(uri: string): Surroundings {
    return {
      files: () => this.view.snapshot(),
      reading: (other) => this.builds.reading(other),
      rendersOf: (other) => this.rendersOf(other),
      restsOn: (side, other) => this.sides.set(other, (this.sides.get(other) ?? new Set<string>()).add(side)),
      failsWhenOn: (file, finding) => this.branches.failsWhenOn(file, finding),
      awaits: (builds, findings) => this.awaits(uri, builds, findings),
    };
  }

  /** The file whose settings a document has. An untitled tab counts as a file of the first workspace folder. */
  configuredAs(uri: string): string {
    if (uri.startsWith('untitled:')) return `${this.view.roots[0] ?? ''}/untitled`;
    return this.outputs.get(uri)?.renderOf ?? uri;
  }

  private findingsIn(file: CheckedFile): Finding[] {
    const { uri } = file.reading.origin;
    const settings = this.settingsOf(uri);
    const own = ownFindings(file, settings, this.engine.host.checking);
    const builds = this.builds.wantedFor([uri]);
    if (builds.length > 0) return shownFindings(file, this.reconciled(file, [...own], builds), settings);
    return file.reading.partial && isIgnoredTemplate(this.view.snapshot(), uri)
      ? []
      : shownFindings(file, own, settings);
  }

  /** The builds of a closed file are rendered one by one, until one confirms what would fail. */
  private awaits(uri: string, builds: readonly Build[], findings: readonly Finding[]): boolean {
    const isOpen = this.view.isOpenOrNamed(uri);
    const isWorthRendering = findings.some(({ severity }) => severity !== 'info' || isOpen);
    if (isWorthRendering && !isOpen && this.view.rootOf(uri) && this.leaveToBackground?.(builds)) return true;
    if (!isWorthRendering || !this.renderSoon?.()) return false;
    const next = builds.slice(0, 1);
    this.renders.want(next, this.builds.peersOf(next));
    return true;
  }

  private reconciled(file: CheckedFile, own: Finding[], builds: Build[]): Finding[] {
    const { uri } = file.reading.origin;
    const mayChangeSoon = builds.some(({ id }) => this.renders.mayChangeSoon(id));
    const standing = mayChangeSoon ? this.overruled.without(uri, own) : own;
    const findings = [...reconcile(file, standing, builds, this.rendersOf(uri), this.surroundingsOf(uri))];
    if (!mayChangeSoon) this.overruled.note(uri, own, findings);
    return findings;
  }

  private settingsOf(uri: string): Settings {
    return this.settings.for(this.configuredAs(uri));
  }

  private follow(event: FileEvent): void {
    if (event.type === 'settings') {
      this.builds.outdate();
      this.renders.outdate();
      this.namedDefinitions.reload();
      this.published.reload();
      this.rereadAll();
      this.engine.recheckAll();
      this.browsed.recheckAll();
    } else {
      this.builds.fileChanged(event.uri);
      this.namedDefinitions.follow(event.uri);
      const hasChanged = this.reread(event.uri);
      this.published.follow(event.uri);
      // A missing file may have appeared, and a transformer may have come to name a URL.
      if ((hasChanged || event.type === 'disk') && this.renders.outdate(event.uri)) this.builds.outdate();
      // What it now holds may show it to be a chart's values.
      if (event.type === 'disk' && this.view.isOpenOrNamed(event.uri)) this.builds.outdate();
    }
    this.emit(event);
  }

  private setOutput(id: string, output: Input | undefined): void {
    if (output) this.outputs.set(id, output);
    else this.outputs.delete(id);
    this.reread(id);
  }

  private rereadAll(): void {
    for (const uri of new Set([...this.view.uris, ...this.outputs.keys()])) this.reread(uri);
  }

  /** Returns whether anything changed. */
  private reread(uri: string): boolean {
    if (!this.engine.setInput(uri, this.outputs.get(uri) ?? this.inputOf(uri))) return false;
    for (const other of [uri, ...(this.mentions.get(uri) ?? [])]) this.markStale(other);
    this.mentions.delete(uri);
    this.renders.sourceEdited(uri);
    this.emit({ type: 'file', uri });
    return true;
  }

  private inputOf(uri: string): Input | undefined {
    const content = this.view.content(uri);
    if (!content) this.openParts.delete(uri);
    const isLeftOut = content !== undefined && this.builds.leftOutAs(uri) !== undefined;
    this.leftOut[isLeftOut ? 'add' : 'delete'](uri);
    if (!content || isLeftOut || (nameOf(uri) !== CONFIGURATION_FILE && this.settings.isIgnored(uri))) return undefined;
    const { buffer, isAskedFor, isDeleted } = this.view.state(uri);
    const isPart = this.builds.isPartial(uri);
    if (!buffer) this.openParts.delete(uri);
    else if (isPart) this.openParts.add(uri);
    return {
      content,
      languageId: buffer?.languageId,
      isAskedFor: isAskedFor || uri.startsWith('untitled:'),
      partial: isDeleted ? this.openParts.has(uri) : isPart,
      standsAlone: isDeleted,
      usage: this.builds.usageOf(uri),
    };
  }

  private emit(event: WorkspaceEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
