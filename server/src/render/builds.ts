import type { FileView } from '../files/file-view';
import { once } from '../libraries';
import { buildWith, type Build } from '../model/build';
import type { Files } from '../model/files';
import type { FileUse, NotDeployed, Usage } from '../model/object';
import { folderOf, isFileUri, isInside, nameOf } from '../model/uris';
import { RENDERERS } from './all';
import { HalfTypedEntries } from './half-typed';
import { unusedAmong } from './kustomize/unused-components';
import { labelOf } from './labels';
import { plainFolder } from './plain-folder';
import type { ChartFolders, FinishedRender, Renderer, Survey } from './renderer';
import { FileUses } from './uses/file-uses';
import { Readers } from './readers';

export interface BuildOptions {
  /** Paths of values files for every chart. */
  helmValues?: readonly string[];
  renderers?: readonly Renderer[];
}

/** What is deployed together, as the renderers find it in the files. */
export class Builds {
  /** Those that a tool renders. */
  all: readonly Build[] = [];
  /** A file has been opened, named or closed since the last survey. */
  hasHandChanged = false;
  private readonly renderers: readonly Renderer[];
  private readonly entries = new Set<string>();
  private readonly declaring = new Set<string>();
  private readonly templates = new Set<string>();
  private readonly carried = new Map<Renderer, unknown>();
  private readonly openOrNamed = new Set<string>();
  private readonly halfTyped = new HalfTypedEntries();
  private readonly chartFolders: ChartFolders = new Map();
  private readonly uses: FileUses;
  private wholeFolders: readonly string[] = [];
  private readers = new Readers([]);
  private byId = new Map<string, Build>();
  private successors = new Map<string, string>();
  private surveys: Survey[] = [];
  private unusedComponents = new Set<string>();
  private isSurveyed = false;
  private generation = 0;

  constructor(
    private readonly view: FileView,
    private readonly options: BuildOptions,
    /** Joins a build to the rules, of which this layer knows nothing. */
    private readonly withChecks: (build: Build, files: Files) => Build = (build) => build,
  ) {
    this.renderers = options.renderers ?? RENDERERS;
    this.uses = new FileUses(view, () => this.outdate());
  }

  /** For each renderer, the names of the files that decide how others are read. */
  get entryNames(): (readonly string[])[] {
    return this.renderers.map(({ entryNames }) => entryNames).filter(({ length }) => length > 0);
  }

  isEntryName(name: string): boolean {
    return this.renderers.some(({ entryNames }) => entryNames.includes(name));
  }

  /** Whether a text, such as one with a HelmRelease, may start a build. */
  declares(uri: string, text = this.view.content(uri)?.text ?? ''): boolean {
    return isFileUri(uri) && this.renderers.some(({ declares }) => declares?.(uri, text));
  }

  /** Whether it is a template, such as one of an Application, whose output may. */
  mayDeclare(uri: string, text = this.view.content(uri)?.text ?? ''): boolean {
    return isFileUri(uri) && this.renderers.some(({ mayDeclare }) => mayDeclare?.(uri, text));
  }

  /** Those whose output is likely to declare further builds. */
  get writers(): Build[] {
    return this.all.filter((build) => this.surveys.some(({ isWriter }) => isWriter?.(build)) && this.isInEffect(build));
  }

  /** Takes note of the builds that these renders declare. Returns whether the next survey will find something else. */
  learn(renders: readonly FinishedRender[]): boolean {
    const hasNews = this.surveys.filter(({ learn }) => learn?.(renders)).length > 0;
    if (hasNews) this.outdate();
    return hasNews;
  }

  /** The others that go to the same clusters. Their objects are seen from these. */
  peersOf(builds: readonly Build[]): Build[] {
    const clusters = new Set(builds.flatMap(({ delivery }) => delivery?.cluster ?? []));
    const own = new Set(builds);
    return this.all.filter((other) => clusters.has(other.delivery?.cluster ?? '') && !own.has(other));
  }

  withId(id: string): Build | undefined {
    return this.byId.get(id);
  }

  /** The id of the build that took this one's place in the last survey, as when a release gets other values. */
  successorOf(id: string): string | undefined {
    return this.successors.get(id);
  }

  /** The rendered builds that read a file. */
  reading(uri: string): Build[] {
    return [...this.readers.of(uri)];
  }

  /** One that is on demand counts only while its output, or a file that it is for, is open or named. */
  isInEffect(build: Build): boolean {
    const { id, entry, onlyFor, deployedBy } = build;
    if (!onlyFor || this.view.isOpenOrNamed(id)) return true;
    if (!onlyFor.some((uri) => this.view.isOpenOrNamed(uri))) return false;
    // A base that builds on nothing may leave blanks for its overlays, so opening one of its files raises no alarm.
    const isBareBase = deployedBy.length > 0 && !this.isInnerOverlay(build);
    return !isBareBase || this.view.isOpenOrNamed(entry);
  }

  /** Others build on it, and it builds on a base in turn. */
  isInnerOverlay({ entry, onlyFor, sources }: Build): boolean {
    return onlyFor !== undefined && sources.some((uri) => uri !== entry && this.isEntryName(nameOf(uri)));
  }

  /** The builds to render for these files: those in effect that read one of them. */
  wantedFor(uris: readonly string[]): Build[] {
    const readers = new Set(uris.flatMap((uri) => this.reading(uri)));
    return [...readers].filter((build) => this.isInEffect(build));
  }

  /** The same, or else the file's plain folder. */
  of(uri: string): Build[] {
    const rendered = this.reading(uri);
    if (rendered.length > 0) return rendered;
    const isBeside = (other: string): boolean => folderOf(other) === folderOf(uri) && this.reading(other).length === 0;
    return [plainFolder(folderOf(uri), this.view.uris.filter(isBeside))];
  }

  isPartial(uri: string): boolean {
    return isFileUri(uri) && (this.surveys.some((survey) => survey.isPartial(uri)) || this.useOf(uri) !== undefined);
  }

  /** What a test or a script takes a file for. A build that reads the file has the last word. */
  useOf(uri: string): FileUse | undefined {
    const use = this.uses.of(uri);
    return use && this.reading(uri).length === 0 ? use : undefined;
  }

  usageOf(uri: string): Usage {
    const testedIn = this.uses.testedIn(uri);
    return {
      use: this.useOf(uri),
      placeholders: this.uses.placeholdersIn(uri),
      testedIn: testedIn && this.reading(uri).length === 0 ? testedIn : undefined,
      isUnusedComponent: this.unusedComponents.has(uri) || undefined,
    };
  }

  /** Why a file is left out until it is opened or named. A build that reads the file has the last word. */
  leftOutAs(uri: string): NotDeployed | undefined {
    const reason =
      this.ownerOf(uri) ??
      (this.isCommentedOut(uri, this.surveys) ? 'commented-out' : this.isAbandoned(uri) ? 'abandoned' : undefined);
    return reason && this.reading(uri).length === 0 ? reason : undefined;
  }

  /** Leaves out nothing in these folders. */
  takeWhole(folders: readonly string[]): void {
    this.wholeFolders = [...this.wholeFolders, ...folders];
    this.outdate();
  }

  /** Has the next survey look again. */
  outdate(): void {
    this.isSurveyed = false;
  }

  fileChanged(uri: string): void {
    this.followHand(uri);
    this.uses.fileChanged(uri);
    // A buffer whose `kind` is being typed over still counts as what was saved.
    const declares = this.declares(uri) || this.declares(uri, this.view.state(uri).disk?.text ?? '');
    // A controller may take every file under a folder.
    const isListed = this.declaring.size + this.templates.size > 0 && this.generation !== this.view.generation;
    const mayBeValues = this.generation !== this.view.generation && this.mayBeValues(uri);
    if (declares || this.declaring.has(uri) || isListed || mayBeValues) this.outdate();
    this.declaring[declares ? 'add' : 'delete'](uri);
    const mayDeclare = this.mayDeclare(uri);
    if (mayDeclare !== this.templates.has(uri)) this.outdate();
    this.templates[mayDeclare ? 'add' : 'delete'](uri);
    if (!isFileUri(uri) || !this.isEntryName(nameOf(uri))) return;
    this.entries.add(uri);
    this.outdate();
  }

  /** Finds the builds again, if they may have changed. Returns whether it did. */
  survey(): boolean {
    if (this.isSurveyed) return false;
    this.isSurveyed = true;
    this.hasHandChanged = false;
    const { view, options } = this;
    const entries = [...this.entries]
      .filter((uri) => view.state(uri).disk && !view.settings.isIgnored(uri) && !this.ownerOf(uri))
      .sort();
    const declaring = [...this.declaring]
      .filter((uri) => !view.state(uri).isDeleted && !view.settings.isIgnored(uri) && !this.ownerOf(uri))
      .sort();
    this.generation = view.generation;
    this.halfTyped.update(view.snapshot(), [...new Set([...entries, ...declaring])]);
    const input = {
      files: view.snapshot(this.halfTyped.standIns),
      openOrNamed: this.openOrNamedFiles(),
      settings: view.settings,
      helmValues: options.helmValues ?? [],
      labelOf: (path: string) => labelOf(view, path),
      chartFolders: this.chartFolders,
      templates: [...this.templates].filter((uri) => !view.settings.isIgnored(uri)).sort(),
      found: [],
      isPartial: () => false,
    };
    const byName = this.renderers
      .filter(({ declares }) => !declares)
      .map((renderer) =>
        renderer.survey({ ...input, entries: entries.filter((uri) => renderer.entryNames.includes(nameOf(uri))) }),
      );
    const others = {
      found: byName.flatMap(({ builds }) => builds).filter(({ entry }) => !this.isCommentedOut(entry, byName)),
      isPartial: (uri: string) => byName.some((survey) => survey.isPartial(uri)),
    };
    const declared = declaring.filter((uri) => !this.isCommentedOut(uri, byName));
    const byContent = this.renderers
      .filter(({ declares }) => declares)
      .map((renderer) => {
        const survey = renderer.survey({
          ...input,
          ...others,
          entries: declared,
          carried: this.carried.get(renderer),
        });
        this.carried.set(renderer, survey.carried);
        return survey;
      });
    this.surveys = [...byName, ...byContent];
    const found = [
      ...notSuperseded(others.found, byContent, input.openOrNamed),
      ...byContent.flatMap(({ builds }) => builds),
    ].filter((build) => !this.isAbandoned(build.entry) || input.openOrNamed.some((uri) => build.reads(uri)));
    this.successors = successorsAmong(this.all, found);
    this.all = found.map((build) => this.halfTyped.guard(this.withChecks(build, input.files)));
    this.byId = new Map(this.all.map((build) => [build.id, build]));
    this.readers = new Readers(this.all);
    this.unusedComponents = unusedAmong(
      byName.flatMap(({ components = [] }) => components),
      (uri) => this.reading(uri).length > 0 || this.isCommentedOut(uri, byName),
      () => [...declaring, ...input.templates].map((uri) => input.files.text(uri) ?? ''),
    );
    return true;
  }

  /** A chart, or a pattern in .leadline.yaml, may take it. */
  private mayBeValues(uri: string): boolean {
    return /\.ya?ml$/.test(uri) && !uri.includes('/templates/') && this.all.some(({ ownValues }) => ownValues);
  }

  /** An open or named file is asked for, and so is a chart or kustomization above it. */
  private isAskedFor(uri: string): boolean {
    if (this.view.isOpenOrNamed(uri) || this.wholeFolders.some((folder) => isInside(uri, folder))) return true;
    return this.entries.has(uri) && this.openOrNamedFiles().some((open) => isInside(open, folderOf(uri)));
  }

  private ownerOf(uri: string): NotDeployed | undefined {
    const owner = this.uses.ownerOf(uri);
    return owner && !this.isAskedFor(uri) ? owner : undefined;
  }

  private isCommentedOut(uri: string, surveys: readonly Survey[]): boolean {
    return surveys.some(({ isCommentedOut }) => isCommentedOut?.(uri)) && !this.isAskedFor(uri);
  }

  private isAbandoned(uri: string): boolean {
    const isInFolder = this.surveys.some(({ abandoned }) => abandoned?.some((folder) => isInside(uri, folder)));
    return isInFolder && !this.isAskedFor(uri);
  }

  /** Opening, naming or closing a file may start or end a build that is on demand. Typing does not. */
  private followHand(uri: string): void {
    const isOpenOrNamed = this.view.isOpenOrNamed(uri);
    if (isOpenOrNamed === this.openOrNamed.has(uri)) return;
    this.openOrNamed[isOpenOrNamed ? 'add' : 'delete'](uri);
    if (uri.startsWith('untitled:')) return;
    this.uses.searchAgainAround(uri);
    this.hasHandChanged = true;
    this.outdate();
  }

  /** An open output holds on to the files that it was rendered for. */
  private openOrNamedFiles(): string[] {
    const held = this.all.flatMap(({ id, onlyFor = [] }) => (this.view.isOpenOrNamed(id) ? onlyFor : []));
    return [...new Set([...this.view.openOrNamedUris, ...held])].filter(isFileUri);
  }
}

/** Where something else deploys a chart, that says which values go together. Its other values files wait to be asked for. */
function notSuperseded(builds: readonly Build[], surveys: readonly Survey[], openOrNamed: readonly string[]): Build[] {
  const isSuperseded = (build: Build): boolean => surveys.some(({ supersedes }) => supersedes?.(build));
  const inOverlays = once(() => new Set(builds.flatMap((build) => (build.ownValues ? [] : build.sources))));
  return builds.flatMap((build) => {
    const { unconfigured, onlyFor, ownValues = [], entry } = build;
    if (isSuperseded(build)) return [];
    if (!unconfigured || onlyFor) return build;
    if (!isSuperseded(buildWith(build, { ownValues: [] })) && !inOverlays().has(entry)) return build;
    return ownValues.some((uri) => openOrNamed.includes(uri)) ? buildWith(build, { onlyFor: ownValues }) : [];
  });
}

/** Pairs those that have gone with the newcomers of the same entry, first those that share the most files. */
function successorsAmong(before: readonly Build[], after: readonly Build[]): Map<string, string> {
  const onlyIn = (these: readonly Build[], others: readonly Build[]): Build[] => {
    const ids = new Set(others.map(({ id }) => id));
    return these.filter(({ id, onlyFor }) => !ids.has(id) && !onlyFor);
  };
  const newcomers = onlyIn(after, before);
  const pairs = onlyIn(before, after).flatMap((gone) =>
    newcomers
      .filter(({ entry }) => entry === gone.entry)
      .map(({ id, sources }) => ({
        from: gone.id,
        to: id,
        shared: sources.filter((uri) => gone.sources.includes(uri)).length,
      })),
  );
  const successors = new Map<string, string>();
  for (const { from, to } of pairs.sort((a, b) => b.shared - a.shared))
    if (!successors.has(from) && ![...successors.values()].includes(to)) successors.set(from, to);
  return successors;
}
