import { isDeepStrictEqual } from 'node:util';
import type { Settings } from '../config/settings';
import { isSameContent, type FileContent } from '../files/source-file';
import { formatOf } from '../formats/all';
import { mayHoldLargeDefinition } from '../formats/relevance';
import type { FileObject } from '../model/file-object';
import { isSameUsage, type Delivery, type KubeObject, type Usage } from '../model/object';
import type { Context, RuleReport } from '../model/rule';
import type { ClusterFacts } from '../model/scope';
import { nameOf } from '../model/uris';
import { BorrowedFile, CheckedFile } from './checked-file';
import { Computation } from './dependencies';
import { BrowsedObjects } from './live';
import { ScopeAssignment } from './scope-assignment';
import { contextFor, type Checking } from './verdict';
import type { Published } from './published';
import { Demand } from './demand';

/** A text to check, and how to read it. */
export interface Input {
  content: FileContent;
  languageId?: string;
  isAskedFor?: boolean;
  partial?: boolean;
  usage?: Usage;
  /** For the output of a build, the URI of its entry. */
  renderOf?: string;
  delivery?: Delivery;
  /** It sees the workspace's cluster-wide objects, and nothing sees it. */
  standsAlone?: boolean;
}

export interface EngineHost {
  checking: Checking;
  published?: Published;
  settingsOf(uri: string): Settings;
  rootOf(uri: string): string | undefined;
  /** The verdicts on this text's objects may have changed. */
  onStale(uri: string): void;
}

/** The index of objects, with the rules' verdicts on them. It does no I/O. */
export class Engine {
  /** The nodes of the node view. They never affect files. */
  readonly browsed: BrowsedObjects;
  readonly scopes: ScopeAssignment;
  /** Grows with every change, after which a copy no longer holds. */
  generation = 0;
  private readonly checked = new Map<string, CheckedFile>();
  private readonly inputs = new Map<string, Input>();

  constructor(
    readonly host: EngineHost,
    original?: Engine,
  ) {
    this.browsed = original?.browsed ?? new BrowsedObjects(host.checking, () => host.settingsOf('untitled:nodes'));
    this.scopes =
      original?.scopes.emptyCopy() ?? new ScopeAssignment(this.browsed.objects.store, host.rootOf, host.published);
  }

  /**
   * An engine whose inputs can change without touching this one. It shares the parsed objects, so it holds only until
   * this one changes. Call `recheckAll` when done with it, or the cluster's objects keep it alive.
   */
  copy(): Engine {
    const settingsOf = (uri: string): Settings => this.host.settingsOf(copy.inputs.get(uri)?.renderOf ?? uri);
    const copy: Engine = new Engine({ ...this.host, settingsOf, onStale: () => {} }, this);
    for (const [uri, input] of this.inputs) {
      copy.inputs.set(uri, input);
      copy.checked.set(uri, new BorrowedFile(this.checked.get(uri)!, copy.assign(uri, input).scope));
    }
    return copy;
  }

  /** Gives an input another text, to be read in the same way. */
  setText(uri: string, text: string): void {
    const input = this.inputs.get(uri);
    if (input) this.setInput(uri, { ...input, content: { ...input.content, text } });
  }

  inputOf(uri: string): Input | undefined {
    return this.inputs.get(uri);
  }

  get files(): ReadonlyMap<string, CheckedFile> {
    return this.checked;
  }

  /** Returns whether anything changed. */
  setInput(uri: string, input: Input | undefined): boolean {
    const old = this.checked.get(uri);
    const file = input && this.fileFor(uri, input, old);
    const isSame = file === old && isSameContent(this.inputs.get(uri)?.content, input?.content);
    if (input) this.inputs.set(uri, input);
    else this.inputs.delete(uri);
    if (isSame) return false;
    this.generation++;
    if (old !== file) old?.setContent({ text: '', refusal: 'gone' });
    if (file) this.checked.set(uri, file).get(uri)!.setContent(input.content);
    else this.checked.delete(uri);
    return true;
  }

  /** Turns cluster checks on, or, with no facts, off, which also drops the live objects. */
  setCluster(cluster: ClusterFacts | undefined): void {
    this.scopes.setCluster(cluster);
    this.recheckAll();
  }

  recheckAll(): void {
    this.generation++;
    for (const [uri, file] of this.checked) {
      file.forgetVerdicts();
      this.host.onStale(uri);
    }
  }

  /** What the rules say about an object, before it is given positions. */
  reports(object: FileObject): RuleReport[] {
    const { uri } = object.origin;
    return this.checked.get(uri)?.reports(object, this.host.settingsOf(uri), this.host.checking) ?? [];
  }

  /** What the rules ask for when they judge these files and outputs. */
  demandOf(uris: readonly string[]): Demand {
    const files = [...new Set(uris)].flatMap((uri) => this.checked.get(uri) ?? []);
    for (const { objects } of files) for (const object of objects) this.reports(object);
    return new Demand(files.flatMap(({ computations }) => computations));
  }

  /** Runs queries once, in an object's scope. */
  query<T>({ origin }: Pick<KubeObject, 'origin'>, ask: (context: Context) => T): T {
    const reader = new Computation(() => {});
    try {
      return ask(contextFor(this.checked.get(origin.uri)!.scope, this.host.settingsOf(origin.uri), reader, origin.uri));
    } finally {
      reader.release();
    }
  }

  private assign(
    uri: string,
    { renderOf, delivery, standsAlone, usage }: Input,
  ): ReturnType<ScopeAssignment['assign']> {
    const { origin, scope } = this.scopes.assign(uri, renderOf, delivery);
    return {
      origin: { ...origin, ...usage },
      scope: standsAlone ? this.scopes.assign(uri, uri).scope : scope,
    };
  }

  /** The file as it was, unless it must now be read another way. */
  private fileFor(uri: string, input: Input, old: CheckedFile | undefined): CheckedFile {
    const { content, languageId, isAskedFor = false, partial = false } = input;
    const { origin, scope } = this.assign(uri, input);
    const format = formatOf({ path: uri, name: nameOf(uri), text: content.text, languageId, isAskedFor });
    const readsAll = (isAskedFor || languageId !== undefined) && mayHoldLargeDefinition(content.text);
    const isReadAlike =
      old?.scope === scope &&
      old.reading.format === format &&
      old.reading.partial === partial &&
      isSameUsage(old.reading.origin, origin) &&
      isDeepStrictEqual(old.reading.origin.delivery, origin.delivery) &&
      old.reading.readsAll === readsAll;
    if (isReadAlike && (!(old instanceof BorrowedFile) || isSameContent(old.content, content))) return old;
    return new CheckedFile({ origin, format, partial, readsAll }, scope, () => this.host.onStale(uri));
  }
}
