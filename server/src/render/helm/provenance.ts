import { isDeepStrictEqual } from 'node:util';
import { at, type Path, type Span } from '../../data';
import type { FileObject } from '../../model/file-object';
import type { Landing, Provenance } from '../../model/provenance';
import type { Report } from '../../model/rule';
import { fileUri } from '../../model/uris';
import { locate } from '../../syntax/locate';
import { lineEnd, lineStart } from '../../syntax/text';
import { documentsOf, objectsOf } from '../sources';
import { trace } from '../../provenance/trace';
import { DEFAULTS_FILE, uriIn } from './chart';
import { documentWriting, siblingsIn, templateName } from './documents';
import { leftOpen } from './left-open';
import { isSameValue, matchingEntry } from './matching-entry';
import { leadsTo, linesTowards } from './lines-towards';
import type { OutlineLine } from './outline';
import type { Chart, ReleaseView, ValuesEntry } from './release-view';

/** Finds the template line or the values entry behind a field of a chart's output. */
export class ChartProvenance implements Provenance {
  private readonly outlines = new WeakMap<FileObject, OutlineLine[]>();
  private siblingsOf?: (text: string) => string[];

  constructor(
    private readonly view: ReleaseView,
    private readonly output: string,
    /** The keys of dependencies that were left out, whose defaults are unknown. */
    private readonly unknownKeys: readonly string[] = [],
  ) {}

  land(rendered: FileObject, path: Path): Landing | undefined {
    const { chart } = this.view.find(templateName(rendered.piece.text));
    const lines = linesTowards(this.outlineOf(rendered), path, rendered.data);
    const wanted = at(rendered.data, ...path);
    for (const line of lines) {
      const entry = this.inValues(chart, line, rendered, path);
      const spellsKey = line.path.length === path.length && line.path.at(-1) === path.at(-1);
      if (entry) return spellsKey ? { ...entry, keyLine: this.standInFor(line) } : entry;
      const literal = this.asWritten(line, rendered, path);
      if (literal) return literal;
    }
    const alsoFrom = [
      ...this.view.release.values.map(fileUri),
      ...(chart.folder ? [uriIn(chart.folder, DEFAULTS_FILE)] : []),
    ];
    const [nearest] = lines;
    const packed =
      chart.folder === undefined || this.view.release.controlled?.archive
        ? matchingEntry(this.view.entriesAt(chart, []), rendered.data, path)
        : undefined;
    if (packed) return packed;
    const below = nearest && wanted !== undefined ? this.inValuesBelow(chart, rendered, path) : undefined;
    const object = nearest ? this.standInFor(nearest) : this.sourceOf(rendered);
    const template = nearest && this.objectAround(nearest);
    const inside = this.outlineOf(rendered).filter((line) => leadsTo(line.path.slice(0, path.length), path));
    const isUnknown = inside.some(({ from }) => from.some((each) => this.isUnknownDefault(chart, each)));
    const isFromBlank = nearest?.from.some((each) => this.isBlank(chart, each));
    return below ?? (object && { object, path, exact: false, alsoFrom, isUnknown, isFromBlank, template });
  }

  doubt(rendered: FileObject, report: Report): string | undefined {
    return leftOpen(this.view, this.outlineOf(rendered), rendered, report);
  }

  sourceOf(rendered: FileObject): FileObject | undefined {
    const outline = this.outlineOf(rendered);
    const line = outline.find(({ path }) => path[0] === 'kind') ?? outline[0];
    const { uri } = this.view.find(templateName(rendered.piece.text));
    return line ? this.objectAround(line) : uri ? documentsOf(this.view.files, uri)[0] : undefined;
  }

  private isUnknownDefault(chart: Chart, path: Path): boolean {
    const dotted = `${[...chart.keys, ...path].join('.')}.`;
    return (
      this.unknownKeys.some((key) => dotted.startsWith(`${key}.`)) && this.view.entriesAt(chart, path).length === 0
    );
  }

  private isBlank(chart: Chart, path: Path): boolean {
    const [entry] = this.view.entriesAt(chart, path);
    return entry !== undefined && at(entry.object.data, ...entry.path) === '';
  }

  private outlineOf(rendered: FileObject): OutlineLine[] {
    if (!this.outlines.has(rendered)) {
      const documents = this.view.outline(templateName(rendered.piece.text));
      this.siblingsOf ??= siblingsIn(this.output);
      this.outlines.set(rendered, documentWriting(documents, rendered, this.siblingsOf(rendered.piece.text)));
    }
    return this.outlines.get(rendered)!;
  }

  /** An entry counts only if the line reads it, or a parent of it, and it holds the rendered value. */
  private inValues(chart: Chart, line: OutlineLine, rendered: FileObject, path: Path): Landing | undefined {
    const wanted = at(rendered.data, ...path);
    const mount = path.slice(0, line.path.length);
    for (const entry of line.from.flatMap((from) => this.view.entriesAt(chart, from))) {
      const { object, path: base } = entry;
      const landing = trace([{ object, base, mount }], rendered.data, path)!;
      // For a field that is missing, the entry that should have held it.
      const steps = wanted === undefined ? -1 : undefined;
      if (wanted === undefined && path.length === mount.length) continue;
      const written = at(object.data, ...landing.path.slice(0, steps));
      if (!isSameValue(written, at(rendered.data, ...path.slice(0, steps)))) continue;
      const override = this.view.overrideOf(entry, landing.path.slice(base.length));
      const isUnknown = written === null && this.isDroppedByHelm3(chart, entry, line);
      return { ...landing, exact: landing.exact && wanted !== undefined, isChartValue: true, override, isUnknown };
    }
    return undefined;
  }

  /**
   * Helm 3 drops a null from a subchart's defaults, so a loop never meets it. Helm 4 may keep it, and the cluster
   * may be deployed with either.
   */
  private isDroppedByHelm3(chart: Chart, { object, path }: ValuesEntry, { uri, offset }: OutlineLine): boolean {
    if (!chart.parent || !chart.folder || object.origin.uri !== uriIn(chart.folder, DEFAULTS_FILE)) return false;
    const text = this.view.files.text(uri) ?? '';
    // A line that names the key gets nothing from either.
    return !text.slice(offset, lineEnd(text, offset)).includes(`.${path.at(-1)}`);
  }

  /** A list or map that the lines under its key write from one entry, whole or item by item. */
  private inValuesBelow(chart: Chart, rendered: FileObject, path: Path): Landing | undefined {
    const wanted = at(rendered.data, ...path);
    const entry = this.outlineOf(rendered)
      .filter((line) => line.path.length > path.length && leadsTo(line.path.slice(0, path.length), path))
      .flatMap((line) => line.from.map((from) => from.slice(0, path.length - line.path.length)))
      .flatMap((from) => (from.length > 0 ? this.view.entriesAt(chart, from) : []))
      .find((entry) => isDeepStrictEqual(at(entry.object.data, ...entry.path), wanted));
    return entry && { ...entry, exact: true, isChartValue: true, override: this.view.overrideOf(entry) };
  }

  /** The field in the template, if it is literal there. */
  private asWritten(line: OutlineLine, rendered: FileObject, path: Path): Landing | undefined {
    const object = this.objectAround(line);
    const landing = object && trace([{ object, base: [], mount: [] }], rendered.data, path);
    if (!object || !landing?.exact || at(rendered.data, ...path) === undefined) return undefined;
    // Read as YAML, a template has only the last of the keys that its branches repeat.
    const { text, offset } = object.piece;
    const { start } = locate(text, [], { path: landing.path });
    return lineStart(text, start) === lineStart(text, line.offset - offset) ? landing : undefined;
  }

  private objectAround({ uri, offset }: OutlineLine): FileObject | undefined {
    const { files } = this.view;
    const isAround = ({ piece, host }: FileObject): boolean =>
      !host && piece.offset <= offset && offset < piece.offset + piece.text.length;
    return objectsOf(files, uri).find(isAround) ?? documentsOf(files, uri).find(isAround);
  }

  /** An object all of whose fields stand on one line, since a template need not be YAML. */
  private standInFor(line: OutlineLine): FileObject | undefined {
    const object = this.objectAround(line);
    if (!object) return undefined;
    const start = line.offset - object.piece.offset;
    return { ...object, locate: (): Span => ({ start, end: lineEnd(object.piece.text, start) }) };
  }
}
