// From a spot in a render to the text that wrote it.
import { at, type Path, type Value } from '../data';
import type { Build } from '../model/build';
import type { FileObject } from '../model/file-object';
import type { Files } from '../model/files';
import { FLAWED_DOCUMENT, type KubeObject } from '../model/object';
import type { Landing, Provenance } from '../model/provenance';
import type { Spot } from '../model/rule';
import { valueOf } from '../provenance/written';
import { documentsOf, linesOf, objectsOf } from '../render/sources';
import { lineEnd, lineStart } from '../syntax/text';
import { isWritten } from './places';

export interface Placed extends Pick<Landing, 'isForeign' | 'madeBy' | 'isUnknown' | 'substitution'> {
  object: FileObject;
  spot: Spot;
  exact: boolean;
  isOutdated: boolean;
}

export interface RenderedSources {
  build: Build;
  /** As they were rendered. */
  files: Files;
  isEdited(uri: string): boolean;
}

export class Locator {
  constructor(
    readonly sources: RenderedSources,
    readonly provenance: Provenance,
    /** For the objects of other builds. */
    private readonly locatorOf: (id: string) => Locator | undefined = () => undefined,
  ) {}

  place(object: KubeObject, spot: Spot): Placed | undefined {
    if (!isWritten(object)) return undefined;
    const { type, uri } = object.origin;
    if (type === 'render' && uri !== this.sources.build.id) return this.locatorOf(uri)?.place(object, spot);
    if (object.kind === FLAWED_DOCUMENT && !object.host) return this.placeByLine(object, spot);
    const landing = this.land(object, spot.path ?? []) ?? this.catchAll();
    if (!landing) return undefined;
    const inFile = landing.exact ? undefined : this.placeInGeneratorFile(object, spot);
    if (inFile) return inFile;
    const { exact, path, alsoFrom = [], isForeign, madeBy, isUnknown, substitution } = landing;
    const isOutdated = !exact && [landing.object.origin.uri, ...alsoFrom].some((uri) => this.sources.isEdited(uri));
    return {
      object: landing.object,
      exact,
      isOutdated,
      isForeign,
      madeBy,
      isUnknown,
      substitution,
      spot: { path, key: spot.key, span: exact ? spot.span : undefined },
    };
  }

  /** For a key that is itself wrong. Its value may come from another file. */
  placeKey(object: FileObject, spot: Spot): Placed | undefined {
    const { keyLine } = this.land(object, spot.path ?? []) ?? {};
    if (!keyLine || !this.sources.build.reads(keyLine.origin.uri)) return this.place(object, spot);
    return { object: keyLine, spot, exact: false, isOutdated: this.sources.isEdited(keyLine.origin.uri) };
  }

  /** In it, a field that is one whole variable lands on that variable's definition. */
  throughVariables(): Locator {
    const { provenance } = this;
    const land: Provenance['land'] = (rendered, path) => {
      const landing = provenance.land(rendered, path);
      const [definition] = landing?.substitution?.isWhole ? landing.substitution.definedAt : [];
      if (!definition) return landing;
      return { ...definition, exact: String(valueOf(definition)) === String(at(rendered.data, ...path)) };
    };
    return new Locator(this.sources, { sourceOf: (rendered) => provenance.sourceOf(rendered), land });
  }

  /** A flaw in the text has no field, but its line is often a line of the template. */
  private placeByLine(object: FileObject, { span }: Spot): Placed | undefined {
    const source = this.provenance.sourceOf(object) ?? this.catchAll()?.object;
    const { text } = object.piece;
    const line = text.slice(lineStart(text, span?.start ?? 0), lineEnd(text, span?.start ?? 0)).trim();
    const written = [line, line.slice(0, line.indexOf(':') + 1)].find(
      (part) => part && source?.piece.text.includes(part),
    );
    const start = written ? source!.piece.text.indexOf(written) : 0;
    const found = written ? { start, end: start + written.length } : undefined;
    return (
      source && {
        object: source,
        exact: false,
        isOutdated: this.sources.isEdited(source.origin.uri),
        spot: { span: found },
      }
    );
  }

  land(object: FileObject, path: Path): Landing | undefined {
    if (object.origin.type === 'file') return { object, path, exact: true, isSoleSource: true };
    const { host } = object;
    const provenance = object.origin.uri === this.sources.build.id ? this.provenance : undefined;
    if (!host) return provenance?.land(object, path);
    const string = provenance?.land(host.object, host.path);
    const fromFile = string?.exact ? undefined : this.inGeneratorFile(object, at(host.object.data, ...host.path));
    if (fromFile) return { object: fromFile, path, exact: true, isSoleSource: true };
    if (!string?.exact) return string && { ...string, isSoleSource: false };
    const { origin, piece } = string.object;
    const inSource = { ...object, origin, piece, host: { ...host, object: string.object, path: string.path } };
    return { object: inSource, path, exact: true, isSoleSource: true };
  }

  /** The object in the file whose whole text a generator put into a ConfigMap. */
  private inGeneratorFile({ kind }: FileObject, text: Value | undefined): FileObject | undefined {
    const { build, files } = this.sources;
    const uri = build.sources.find((source) => files.text(source) === text);
    return uri === undefined ? undefined : objectsOf(files, uri).find((object) => object.kind === kind);
  }

  /** Characters of a ConfigMap's entry, in the file whose whole text that is. */
  private placeInGeneratorFile({ kind, data }: FileObject, { path, span }: Spot): Placed | undefined {
    if (kind !== 'ConfigMap' || !path || !span) return undefined;
    const { build, files } = this.sources;
    const uri = build.sources.find(
      (source) => /\.(ya?ml|json)$/.test(source) && files.text(source) === at(data, ...path),
    );
    const line = uri && linesOf(files, uri).find(({ piece }) => piece.offset + piece.text.length > span.start);
    if (!line) return undefined;
    const { offset, text } = line.piece;
    const start = Math.max(0, span.start - offset);
    const end = Math.min(text.length, Math.max(start + 1, span.end - offset));
    return {
      object: line,
      spot: { path: undefined, span: { start, end } },
      exact: false,
      isOutdated: this.sources.isEdited(uri),
    };
  }

  catchAll(): Landing | undefined {
    const [object] = documentsOf(this.sources.files, this.sources.build.entry);
    return object && { object, path: [], exact: false };
  }
}
