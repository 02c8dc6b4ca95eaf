// Where the files hold a value that comes from a Secret or goes into one. Every output asks here before it shows text.
import { mapAt, type Span } from '../data';
import type { Build } from '../model/build';
import type { Files } from '../model/files';
import type { FileEdit, Finding } from '../model/finding';
import type { Place } from '../model/place';
import { isFileUri } from '../model/uris';
import { chartTreeAt } from '../render/helm/values/chart-tree';
import type { Read } from '../render/helm/values/reads';
import { secretReadsOf } from '../render/helm/values/secret-reads';
import { placeOf } from '../provenance/written';
import { unreadValueRule, valuesSchemaRule, buildRule, renderRule } from '../engine/rules';
import { markChartValues } from '../secrets/chart-values';
import { generatorFilesIn, markGeneratorFile, type GeneratorFile } from '../secrets/generator-files';
import { blotted, marksOf } from '../secrets/in-file';
import { withSecretsHidden } from '../secrets/in-output';
import { redact, ValueIndex, type Secrets as Values } from '../secrets/redact';
import { splitDocuments, type Piece } from '../syntax/split';
import { lineEnd, lineStart } from '../syntax/text';
import type { Workspace } from './workspace';
import { memoised } from '../model/caching';

const QUOTING_TOOLS = [buildRule, renderRule, valuesSchemaRule];
const ON_STRAY_KEYS = [unreadValueRule, valuesSchemaRule];
const VARIABLE = /\$\{(\w+)/g;

/** What may be shown of one finding. */
export interface Discretion {
  /** @param labels The part of the sentence that names builds. */
  redact(sentence: string, labels?: string): string;
  /** Its source line, unless that holds a secret. */
  quotable(line: string): string | undefined;
  mayShowEdits(edits: readonly FileEdit[]): boolean;
}

const ofWorkspaces = new WeakMap<Workspace, { current?: Secrets }>();

/** Holds until the workspace's files or renders change. */
export function secretsOf(workspace: Workspace): Secrets {
  if (!ofWorkspaces.has(workspace)) {
    ofWorkspaces.set(workspace, {});
    workspace.listen(({ type }) => void (type === 'stale' || ofWorkspaces.set(workspace, {})));
  }
  return (ofWorkspaces.get(workspace)!.current ??= new Secrets(workspace));
}

const overlaps = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end;

const endsInPath = (uris: readonly string[], path: string): boolean => uris.some((uri) => uri.endsWith(`/${path}`));

export class Secrets {
  private readonly files: Files;

  constructor(private readonly workspace: Workspace) {
    this.files = workspace.view.snapshot();
  }

  about(uri: string, finding: Span & Pick<Finding, 'related'> & Partial<Pick<Finding, 'rule'>>): Discretion {
    const lines = [{ ...finding, uri }, ...finding.related].map((place) => this.linesOf(place));
    const uris = [...new Set(lines.map((place) => place.uri))];
    const touching = lines.filter((place) => this.touches(place));
    const values: Values = {
      onLines: touching.flatMap((place) => this.valuesIn(place)),
      inDocuments: touching.flatMap(({ uri, start }) => this.valuesByDocument(uri)(this.pieceAt(uri, start))),
      inBuilds: uris.map(this.valuesNear),
      openOnLines: touching.map(({ uri, start, end }) => this.openText(uri).slice(start, end)).join('\n'),
      isOpenInFiles: (text) => uris.some((each) => this.openText(each).includes(text)),
      isPath: (text) => uris.some((each) => endsInPath(this.filesNear(each), text)),
    };
    const isClean = (text: string): boolean => redact(text, values) === text;
    const [line] = lines as [Place];
    // The chart does not read a stray key, so nothing tells whether its value was meant for a Secret.
    const isStrayKey = ON_STRAY_KEYS.some((rule) => rule === finding.rule) && this.textOf(uri)[finding.end] === ':';
    const mayShow = (edit: FileEdit): boolean =>
      !this.touches(edit) &&
      isClean(edit.text) &&
      (!isStrayKey || (finding.start <= edit.start && edit.end <= finding.end));
    return {
      quotable: (text) =>
        this.touches(line) ? undefined : isStrayKey ? text.slice(0, finding.end - line.start + 1) : text,
      mayShowEdits: (edits) => touching.length === 0 && edits.every(mayShow),
      redact: (sentence, labels) =>
        redact(
          sentence,
          { ...values, labels },
          QUOTING_TOOLS.some((rule) => rule === finding.rule),
        ),
    };
  }

  /** What a tool said when it could not render a build. */
  redactReason(build: Build, reason: string): string {
    const inBuilds = [new ValueIndex(this.sourcesOf(build).flatMap(this.valuesOf))];
    const isOpenInFiles = (text: string): boolean => this.openText(build.entry).includes(text);
    const isPath = (text: string): boolean => endsInPath(this.sourcesOf(build), text);
    return redact(reason, { onLines: [], inDocuments: [], inBuilds, openOnLines: '', isOpenInFiles, isPath }, true);
  }

  /** Whole manifests that these builds make or read. */
  redactOutput(text: string, builds: readonly Build[]): string {
    const sources = [...new Set(builds.flatMap((build) => this.sourcesOf(build)))];
    // A Secret often holds the name of a Service, which the manifests show anyway.
    const isName = (part: string): boolean => text.includes(`\n  name: ${part}\n`);
    const isOpen = (part: string): boolean => isName(part) || sources.some((uri) => this.openText(uri).includes(part));
    return withSecretsHidden(text, sources.flatMap(this.valuesOf), isOpen);
  }

  private touches(place: Place): boolean {
    return this.spansIn(place.uri).some((span) => overlaps(span, place));
  }

  private readonly openText = memoised((uri: string) => blotted(this.textOf(uri), this.spansIn(uri), ' '));

  private readonly spansIn = memoised((uri: string): Span[] => {
    const marks = marksOf(this.textOf(uri), this.piecesOf(uri));
    for (const build of this.readersOf(uri)) {
      for (const site of build.valuesSites?.() ?? [])
        if (site.uri === uri) markChartValues(marks, site, this.secretReads(site.chart));
      for (const file of this.generatorFiles(build)) if (file.uri === uri) markGeneratorFile(marks, file);
      for (const place of this.suppliers(build)) if (place.uri === uri) marks.hide(place);
    }
    return marks.spans();
  });

  private readonly secretReads = memoised((chart: string): Read => secretReadsOf(chartTreeAt(this.files, chart)));

  private readonly generatorFiles = memoised((build: Build): GeneratorFile[] =>
    build.sources.flatMap(this.generatorFilesIn),
  );

  private readonly generatorFilesIn = memoised((uri: string) => generatorFilesIn(uri, this.textOf(uri)));

  /** What a patch, a replacement or one of Flux's variables brings into a Secret from other text. */
  private readonly suppliers = memoised((build: Build): Place[] => {
    const { variable, sources, id } = build;
    const variables = variable ? sources.flatMap(this.variablesIn).flatMap((name) => variable(name)) : [];
    const render = this.workspace.renders.shown(id)[0];
    const provenance = render && 'text' in render.rendering ? render.rendering.provenance : undefined;
    const landings = (this.workspace.files.get(id)?.objects ?? [])
      .filter(({ kind }) => kind === 'Secret')
      .flatMap((secret) =>
        ['data', 'stringData'].flatMap((field) =>
          Object.keys(mapAt(secret.data, field) ?? {}).flatMap((key) => provenance?.land(secret, [field, key]) ?? []),
        ),
      );
    return [
      // The place of a variable is that of its name.
      ...variables.map((place) => ({ ...place, start: place.end + 1, end: this.linesOf(place).end })),
      ...landings.flatMap((landing) => {
        const place = render!.carry(placeOf(landing));
        return !place ? [] : landing.exact ? place : this.valueOnLine(place, String(landing.path.at(-1)));
      }),
    ];
  });

  /** Of a line of a template or a helper, what follows this key. */
  private valueOnLine(place: Place, key: string): Place[] {
    const line = this.linesOf(place);
    const index = this.textOf(place.uri).slice(line.start, line.end).indexOf(`${key}:`);
    return index < 0 ? [] : [{ ...line, start: line.start + index + key.length + 1 }];
  }

  /** A variable is no secret itself, so it shows as one only if something else stands in its place. */
  private readonly variablesIn = memoised((uri: string): string[] => {
    const text = this.textOf(uri);
    if (!text.includes('${')) return [];
    const filled = text.replace(/\$\{(\w+)\}?/g, (whole) => 'x'.repeat(whole.length));
    const spans = marksOf(filled).spans();
    const isSecret = (index: number): boolean => spans.some(({ start, end }) => start <= index && index < end);
    return [...text.matchAll(VARIABLE)].flatMap(({ 1: name, index }) => (isSecret(index) ? name! : []));
  });

  private readonly valuesOf = memoised((uri: string) => this.valuesIn({ uri, start: 0, end: Infinity }));

  private readonly valuesNear = memoised((uri: string) => new ValueIndex(this.filesNear(uri).flatMap(this.valuesOf)));

  private filesNear(uri: string): string[] {
    return [...new Set([uri, ...this.readersOf(uri).flatMap((build) => this.sourcesOf(build))])];
  }

  private readonly valuesByDocument = memoised((uri: string) =>
    memoised(
      ({ offset, text }: Piece) => new ValueIndex(this.valuesIn({ uri, start: offset, end: offset + text.length })),
    ),
  );

  private valuesIn(place: Place): string[] {
    const spans = this.spansIn(place.uri).filter((span) => overlaps(span, place));
    return spans.map(({ start, end }) => this.textOf(place.uri).slice(start, end));
  }

  private readersOf(uri: string): Build[] {
    const { builds } = this.workspace;
    return [builds.withId(uri) ?? builds.reading(uri)].flat();
  }

  private sourcesOf(build: Build): string[] {
    return [build.entry, ...build.sources, ...(build.valuesSites?.() ?? []).map(({ uri }) => uri)];
  }

  private textOf(uri: string): string {
    return this.workspace.files.get(uri)?.text ?? (isFileUri(uri) ? this.files.text(uri) : undefined) ?? '';
  }

  /** In pasted text, a manifest stands among prose. */
  private readonly piecesOf = memoised((uri: string): Piece[] => {
    const file = this.workspace.files.get(uri);
    if (!file?.reading.format.isRecord) return splitDocuments(this.textOf(uri));
    return [...new Set(file.objects.filter(({ printed }) => !printed).map(({ piece }) => piece))];
  });

  private linesOf({ uri, start, end }: Place): Place {
    const text = this.textOf(uri);
    return { uri, start: lineStart(text, start), end: lineEnd(text, end) };
  }

  private pieceAt(uri: string, at: number): Piece {
    return this.piecesOf(uri).findLast(({ offset }) => offset <= at) ?? { offset: 0, text: this.textOf(uri) };
  }
}
