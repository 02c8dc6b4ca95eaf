import { describe, type KubeObject } from '../model/object';
import { type Spot, without } from '../model/rule';
import { isWritten, locateSpot } from './places';
import { dirname, relative, sep } from 'node:path';
import { suppressionsIn } from '../config/suppression';
import type { Engine } from '../engine/engine';
import type { Build, Rendering } from '../model/build';
import type { FileObject } from '../model/file-object';
import type { Files } from '../model/files';
import type { Finding } from '../model/finding';
import type { Place } from '../model/place';
import { nameOf, pathOf } from '../model/uris';
import { placeOf } from '../provenance/written';
import { difference, LineIndex } from '../syntax/text';
import { Locator } from './locator';
import { firstKeyLine } from './place-report';
import { projectFindings, sourceFindings } from './project';
import type { Projected } from './projected';

/** The same for one fault in two renders of a build, in which the items of a list may have moved. */
export function complaintOf({ object, finding, report: { code, path = [] } }: Projected): string {
  return `${describe(object)} ${finding.rule.id} ${code} ${path.filter((step) => typeof step === 'string')}`;
}

/** One finished render of a build, and its findings on the files as they are now. */
export class Rendered {
  /** By complaint or failure, the URI of another values file that cures it. */
  cures: ReadonlyMap<string, string> = new Map();
  private projected?: Projected[];
  private uncarried?: Projected[];
  private written?: FileObject[];

  /**
   * @param files As they were rendered.
   * @param wasChecked Those that were checked then. One that has gone since counts as edited.
   */
  constructor(
    private readonly engine: Engine,
    readonly build: Build,
    readonly rendering: Rendering,
    readonly files: Files,
    private readonly otherRender: (id: string) => Rendered | undefined = () => undefined,
    private readonly wasChecked: ReadonlySet<string> = new Set(),
  ) {}

  private get locator(): Locator | undefined {
    const { rendering } = this;
    if (!('text' in rendering)) return undefined;
    return new Locator(this, rendering.provenance, (id) => this.otherRender(id)?.locator);
  }

  get succeeded(): boolean {
    return 'text' in this.rendering;
  }

  /** A file that is ignored, or not loaded, is as it was rendered. */
  isEdited(uri: string): boolean {
    if (!this.build.reads(uri)) return false;
    const file = this.engine.files.get(uri);
    return file ? file.text !== this.files.text(uri) : this.wasChecked.has(uri);
  }

  textNow(uri: string): string {
    return this.engine.files.get(uri)?.text ?? this.files.text(uri) ?? '';
  }

  /** Whether the whole object that is written there is in the output. */
  hasObjectAt(uri: string, offset: number): boolean {
    const { rendering } = this;
    if (!('text' in rendering) || rendering.isPartial) return false;
    this.written ??= (this.engine.files.get(this.build.id)?.objects ?? []).flatMap(
      (object) => (object.host ? undefined : rendering.provenance.sourceOf(object)) ?? [],
    );
    return this.written.some(
      ({ origin, piece }) => origin.uri === uri && piece.offset <= offset && offset < piece.offset + piece.text.length,
    );
  }

  /** The text that wrote a field of its output, in the files as they are now. */
  placeOf(object: KubeObject, spot: Spot): Place | undefined {
    const { locator } = this;
    const placed = spot.key && isWritten(object) ? locator?.placeKey(object, spot) : locator?.place(object, spot);
    if (!placed) return undefined;
    const { start, end } = locateSpot(placed.object, placed.spot);
    return this.carry({ uri: placed.object.origin.uri, start, end });
  }

  /** Where that text is in a file that is not checked, the kustomization or chart stands in. */
  shownPlaceOf(object: KubeObject, spot: Spot): Place {
    const place = this.placeOf(object, spot);
    const { entry } = this.build;
    return place ? this.failurePlace(place) : { uri: entry, ...firstKeyLine(this.files.text(entry) ?? '') };
  }

  /** The files that its findings lie in or point to, whether or not they are checked. */
  placesNamed(): string[] {
    const places = this.asRendered().flatMap((projected) => [projected, ...projected.finding.related]);
    return [...new Set(places.map(({ uri }) => uri))];
  }

  /** The files in which it has something to show. */
  placesShown(): string[] {
    const { rendering } = this;
    const place = 'text' in rendering ? rendering.omission?.place : rendering.place;
    const places = this.findings().flatMap((projected) => [projected, ...(projected.sides ?? [])]);
    return [...places, ...(place ? [this.failurePlace(place)] : [])].map(({ uri }) => uri);
  }

  findings(): Projected[] {
    if (this.cures.size === 0) return this.undoubted();
    const doubted = (projected: Projected): Projected => ({
      ...projected,
      finding: this.unlessCured(complaintOf(projected), projected.finding),
      sides: projected.sides?.map(doubted),
    });
    return this.undoubted().map(doubted);
  }

  /** An info, if another values file cures it. */
  unlessCured<T extends Finding>(complaint: string, finding: T): T {
    const cure = this.cures.get(complaint);
    if (cure === undefined) return finding;
    const doubt = `Together with ${nameOf(cure)} this does not happen. If the release takes both files, list them in .leadline.yaml.`;
    return { ...finding, severity: 'info', message: `${finding.message} ${doubt}` };
  }

  /** Its findings, whatever other values files would do to them. */
  undoubted(): Projected[] {
    this.projected ??= this.asRendered()
      .filter(({ side }) => !side)
      .flatMap((projected) => {
        const sides = projected.sides?.filter(({ uri }) => this.canShow(uri)).flatMap((side) => this.asItStands(side));
        return this.asItStands(this.canShow(projected.uri) ? projected : this.onEntry(projected)).map((main) => ({
          ...main,
          sides,
        }));
      });
    return this.projected;
  }

  /** Returns whether it had worked them out. */
  forgetFindings(): boolean {
    const hadThem = this.projected !== undefined;
    this.projected = this.uncarried = undefined;
    return hadThem;
  }

  /** A failure in a file that is ignored or was never read is shown on the kustomization or chart. */
  failurePlace(place: Place): Place {
    if (this.canShow(place.uri)) return place;
    const { entry } = this.build;
    return { uri: entry, ...firstKeyLine(this.files.text(entry) ?? '') };
  }

  /** Carries a place through the edits since the render. One that they touched no longer holds. */
  carry<T extends Place>(place: T): T | undefined {
    const text = this.engine.files.get(place.uri)?.text;
    if (text === undefined || !this.isEdited(place.uri)) return text === undefined ? undefined : place;
    const edit = difference(this.files.text(place.uri) ?? '', text);
    const growth = edit.text.length - (edit.end - edit.start);
    if (place.end < edit.start) return place;
    return place.start > edit.end ? { ...place, start: place.start + growth, end: place.end + growth } : undefined;
  }

  private asRendered(): Projected[] {
    const { locator } = this;
    this.uncarried ??= [...sourceFindings(this.rendering), ...(locator ? projectFindings(this.engine, locator) : [])];
    return this.uncarried;
  }

  private canShow(uri: string): boolean {
    return this.build.reads(uri) && (this.engine.files.has(uri) || this.wasChecked.has(uri));
  }

  /** A finding in a file that is ignored is shown on the kustomization, chart or declaration, unless it is suppressed. */
  private onEntry(projected: Projected): Projected {
    const { uri, finding, place } = projected;
    const text = this.files.text(uri) ?? '';
    if (suppressionsIn(text)(finding)) return projected;
    const declared = 'text' in this.rendering && this.rendering.provenance.declared?.(['metadata', 'name']);
    const shown = this.failurePlace(declared ? placeOf(declared) : { uri, start: 0, end: 0 });
    const { line } = new LineIndex(text).position(finding.start);
    const path = relative(dirname(pathOf(shown.uri)), pathOf(uri)).replaceAll(sep, '/');
    const message = `${finding.message} It comes from line ${line + 1} of ${path}.`;
    const { start, end } = shown;
    return {
      ...projected,
      uri: shown.uri,
      place: `${uri} ${place}`,
      finding: {
        ...finding,
        start,
        end,
        commentable: start,
        message,
        tags: without(finding.tags, 'unnecessary'),
        fixes: [],
      },
    };
  }

  /** None if an edit has touched one of its places. A link into a file that is not checked is left out. */
  private asItStands(projected: Projected): Projected[] {
    const { uri, finding } = projected;
    const place = this.carry({ uri, start: finding.start, end: finding.end });
    const related = finding.related
      .filter((other) => this.engine.files.has(other.uri) || this.wasChecked.has(other.uri))
      .map((other) => this.carry(other));
    if (!place || !related.every((other) => other !== undefined)) return [];
    const { start, end } = place;
    const commentable = finding.commentable === undefined ? undefined : finding.commentable + start - finding.start;
    const arisesAt = finding.arisesAt && this.carry(finding.arisesAt);
    return [{ ...projected, finding: { ...finding, start, end, commentable, related, arisesAt } }];
  }
}
