import { isDeepStrictEqual } from 'node:util';
import type { Path } from '../../data';
import type { Member, Rendering, SourceFault } from '../../model/build';
import type { FileObject } from '../../model/file-object';
import type { Files } from '../../model/files';
import type { Place } from '../../model/place';
import type { Fragment, Landing } from '../../model/provenance';
import type { Fix, Report } from '../../model/rule';
import { parseDocument } from '../../syntax/document';
import { set } from '../../syntax/edit';
import { locate } from '../../syntax/locate';
import type { Node } from '../../syntax/tree';
import { childOf, plain, type Traced } from '../../provenance/traced';
import { placeInString, placeOf, valueOf, type Written } from '../../provenance/written';
import { withTexts } from '../sources';
import { writtenAt } from './fields';
import { throughSubstitution } from '../../provenance/substitution';

/**
 * A kustomization or a values file that a controller puts together from several places. It exists only for the
 * renderer, so whatever points into it is led back to where each field was written.
 */
export class ComposedFile {
  private readonly text: string;

  constructor(
    readonly uri: string,
    private readonly tree: Traced,
  ) {
    this.text = JSON.stringify(plain(tree), undefined, 1);
  }

  over(files: Files): Files {
    return withTexts(files, [[this.uri, this.text]]);
  }

  owns({ origin, piece }: FileObject): boolean {
    return origin.uri === this.uri && piece.text === this.text;
  }

  written({ object, path }: Written): Written {
    if (!this.owns(object)) return { object, path };
    if (!object.host) return writtenAt(this.tree, path);
    const string = this.written(object.host);
    const { origin, piece } = string.object;
    return { object: { ...object, origin, piece, host: { ...object.host, ...string } }, path };
  }

  member(member: Member): Member {
    const fragment = ({ object, base, mount }: Fragment): Fragment => {
      const written = this.written({ object, path: base });
      return { object: written.object, base: written.path, mount };
    };
    return {
      ...member,
      declaration: fragment(member.declaration),
      changes: member.changes.map(fragment),
      aims: member.aims.map((aim) => this.written(aim)),
    };
  }

  rendering(rendering: Rendering): Rendering {
    const faults = rendering.faults?.map((fault) => this.fault(fault));
    if (!('text' in rendering)) return { ...rendering, faults, place: rendering.place && this.place(rendering.place) };
    const { provenance } = rendering;
    return {
      ...rendering,
      faults,
      provenance: {
        sourceOf: (rendered) => provenance.sourceOf(rendered),
        land: (rendered, path) => this.landing(provenance.land(rendered, path)),
      },
    };
  }

  private landing(landing: Landing | undefined): Landing | undefined {
    if (!landing || !this.owns(landing.object)) return landing;
    const written = this.written(landing);
    return { ...landing, ...written, exact: landing.exact && isDeepStrictEqual(valueOf(written), valueOf(landing)) };
  }

  private place(place: Place): Place {
    if (place.uri !== this.uri) return place;
    const path = pathAt(parseDocument(this.text).root, place.end);
    const written = writtenAt(this.tree, path);
    const whole = locate(this.text, [], { path });
    const isInString = whole.start < place.start && place.end < whole.end && this.text[whole.start] === '"';
    if (!isInString) return placeOf(written, this.text[place.end] === ':');
    // As in an inline patch.
    const decoded = (end: number): string => this.text.slice(whole.start + 1, end).replace(/\\(u.{4}|.)/g, '_');
    const isAsWritten = valueOf(written) === childOf(this.tree, ...path)?.content;
    const span = { start: decoded(place.start).length, end: decoded(place.end).length };
    return isAsWritten ? placeInString(written, span) : placeOf(written);
  }

  private fault(fault: SourceFault): SourceFault {
    const { rule, report } = fault;
    if (!this.owns(fault.object)) return fault;
    const { object, path, substitution } = this.written({ object: fault.object, path: report.path ?? [] });
    const related = report.related?.filter((other) => other.object.origin.uri !== this.uri);
    if (substitution && report.wantsString !== undefined) {
      const value = valueOf({ object: fault.object, path: report.path ?? [] });
      return { rule, object, report: throughSubstitution({ ...report, path, related }, value, substitution) };
    }
    if (substitution?.namedAt && report.key) {
      const shownAt = inName(substitution.namedAt, { ...report, related });
      return { rule, object, report: { ...report, path, related, fixes: [] }, shownAt };
    }
    // A key that moves stays in its own file, under the same root.
    const depth = path.length - (report.path ?? []).length;
    const isAsWritten = depth >= 0 && isDeepStrictEqual(path.slice(depth), report.path);
    const rooted = (fix: Fix): Fix => ({
      ...fix,
      edits: fix.edits.map((edit) => ({
        ...(edit.path ? { ...edit, path: [...path.slice(0, depth), ...edit.path] } : edit),
        object,
      })),
    });
    return { rule, object, report: { ...report, path, related, fixes: isAsWritten ? report.fixes?.map(rooted) : [] } };
  }
}

/** A report on a key, told of the dotted name that spells it. */
function inName({ object, path }: Written, report: Report): SourceFault['shownAt'] {
  const name = String(valueOf({ object, path }));
  const written = dottedName(report.path ?? []);
  const fixes = (report.fixes ?? []).slice(0, 1).flatMap(({ title, edits: [edit] }) => {
    const meant = edit?.op === 'rename' ? [...edit.path.slice(0, -1), edit.key] : report.meant;
    if (!meant || !name.startsWith(written)) return [];
    return { title, edits: [set(path, dottedName(meant) + name.slice(written.length))] };
  });
  return { object, report: { ...report, path, key: false, fixes } };
}

/** As `--set` takes it. */
function dottedName(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step.replaceAll('.', '\\.')}`));
  return steps.join('').slice(1);
}

function pathAt(node: Node | undefined, offset: number): Path {
  const children =
    node?.type === 'map'
      ? node.entries.map(({ name, key, value }) => ({ step: name as string | number, start: key.start, value }))
      : node?.type === 'list'
        ? node.items.map((value, step) => ({ step, start: value.start, value }))
        : [];
  const child = children.findLast(({ start }) => start <= offset);
  return child ? [child.step, ...pathAt(child.value, offset)] : [];
}
