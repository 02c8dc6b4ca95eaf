import { isDeepStrictEqual } from 'node:util';
import type { Path } from '../../data';
import { leadingBack, type Member, type Rendering } from '../../model/build';
import type { FileObject } from '../../model/file-object';
import type { Files } from '../../model/files';
import type { Place } from '../../model/place';
import type { Fragment, Landing } from '../../model/provenance';
import { ledBack } from '../../provenance/composed-report';
import { childOf, plain, type Traced } from '../../provenance/traced';
import { placeInString, placeOf, valueOf, type Written } from '../../provenance/written';
import { parseDocument } from '../../syntax/document';
import { locate } from '../../syntax/locate';
import type { Node } from '../../syntax/tree';
import { withTexts } from '../sources';
import { writtenAt } from './fields';

/**
 * A kustomization or a values file that a controller puts together from several places. It exists only for the
 * renderer, so whatever points into it is led back to where each field was written.
 */
export class ComposedFile {
  readonly text: string;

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
    const facts = leadingBack(rendering.facts, (report) => ledBack(report, this));
    if (!('text' in rendering)) return { ...rendering, facts, place: rendering.place && this.place(rendering.place) };
    const { provenance, omission } = rendering;
    return {
      ...rendering,
      omission: omission?.place ? { ...omission, place: this.place(omission.place) } : omission,
      facts,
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
