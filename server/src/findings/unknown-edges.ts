// The names and selectors that got no finding because their edges are unknown, at the text that wrote them.
import { startsWithPath, type Path } from '../data';
import type { Engine } from '../engine/engine';
import { describeAsked, edgesOf } from '../graph/edges';
import type { Relation } from '../kubernetes/references';
import type { FileObject } from '../model/file-object';
import type { Message } from '../model/message';
import type { Place } from '../model/place';
import { locateSpot } from './places';
import type { Rendered } from './rendered';
import { VOLUME_CLASS } from '../graph/names/doubts';

export interface UnknownEdge {
  place: Place;
  relation: Relation;
  asks: string;
  reason: Message;
  /** The labels of the builds that have it. None for a plain file. */
  builds: string[];
}

/** A rule that knows more than the graph, as those of storage do, may speak of a field whose edge is unknown. */
export function hasFinding(engine: Engine, object: FileObject, path: Path): boolean {
  return engine.reports(object).some(({ report }) => startsWithPath(report.path ?? [], path));
}

function unknownEdgesOf(engine: Engine, object: FileObject, placeOf: (path: Path) => Place | undefined): UnknownEdge[] {
  if (object.guessed || (object.origin.use ?? 'patch') !== 'patch') return [];
  return engine.query(object, ({ scope }) =>
    edgesOf(object, scope).flatMap((edge) => {
      const { result, relation, path } = edge;
      if (result.state !== 'unknown' || result.reason === VOLUME_CLASS || hasFinding(engine, object, path)) return [];
      const place = placeOf(path);
      return place ? { place, relation, asks: describeAsked(edge), reason: result.reason, builds: [] } : [];
    }),
  );
}

/** @param renders Those of the builds that read the file. They speak for what they have. */
function inFile(engine: Engine, uri: string, renders: readonly Rendered[]): UnknownEdge[] {
  const isRendered = ({ partial, piece }: FileObject): boolean =>
    renders.some((render) => (partial ? render.succeeded : render.hasObjectAt(uri, piece.offset)));
  return (engine.files.get(uri)?.objects ?? [])
    .filter((object) => !isRendered(object))
    .flatMap((object) => unknownEdgesOf(engine, object, (path) => ({ uri, ...locateSpot(object, { path }) })));
}

function inRender(engine: Engine, render: Rendered): UnknownEdge[] {
  return (engine.files.get(render.build.id)?.objects ?? []).flatMap((object) =>
    unknownEdgesOf(engine, object, (path) => render.shownPlaceOf(object, { path })),
  );
}

/** In the order of files and lines. What several builds share is listed once, with the name that the first gives it. */
export function unknownEdgesIn(
  engine: Engine,
  uris: readonly string[],
  rendersOf: (uri: string) => readonly Rendered[],
): UnknownEdge[] {
  const merged = new Map<string, UnknownEdge>();
  const merge = (edges: UnknownEdge[], build?: string): void => {
    // A loop in a template writes several names with one line.
    const askedAt = new Map<string, string[]>();
    for (const edge of edges) {
      const spot = `${edge.place.uri} ${edge.place.start} ${edge.reason.code}`;
      const asked = [...new Set([...(askedAt.get(spot) ?? []), edge.asks])];
      askedAt.set(spot, asked);
      const key = `${spot} ${asked.indexOf(edge.asks)}`;
      const { builds } = merged.get(key) ?? merged.set(key, edge).get(key)!;
      if (build !== undefined && !builds.includes(build)) builds.push(build);
    }
  };
  for (const render of new Set(uris.flatMap(rendersOf))) merge(inRender(engine, render), render.build.label);
  for (const uri of uris) merge(inFile(engine, uri, rendersOf(uri)));
  const inOrder = ({ place: a }: UnknownEdge, { place: b }: UnknownEdge): number =>
    a.uri === b.uri ? a.start - b.start : a.uri < b.uri ? -1 : 1;
  return [...merged.values()].sort(inOrder);
}
