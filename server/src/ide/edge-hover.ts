// Where the name or selector under the cursor leads, or why that is unknown.
import { hasFinding } from '../findings/unknown-edges';
import { at, hasUnknown, samePath, startsWithPath, type Path } from '../data';
import { isWritten, locateSpot } from '../findings/places';
import type { Rendered } from '../findings/rendered';
import { describeAsked, edgesOf, type AnyEdge } from '../graph/edges';
import { namesIn } from '../graph/names/rows';
import { selectorsIn } from '../graph/selectors/rows';
import type { FileObject } from '../model/file-object';
import { describe, type KubeObject } from '../model/object';
import type { Place } from '../model/place';
import { nameOf, relativePath } from '../model/uris';
import { listed, quote } from '../model/wording';
import { lineEnd, lineStart } from '../syntax/text';
import type { IdeContext } from './context';
import { focusAt, type Focus } from './focus';
import { placeOf } from './navigation/mentions';
import { targetsAt } from './navigation/navigate';

const NAME = { path: ['metadata', 'name'] };
/** Builds with different answers. */
const MOST_ANSWERS = 5;
const MOST_TARGETS = 4;

export function edgeHover(workspace: IdeContext, uri: string, offset: number): string[] {
  const focus = focusAt(workspace, uri, offset);
  const path = focus && edgePathAt(focus);
  if (focus && !path) return [];
  const buildsBySentence = new Map<string, Set<string>>();
  const renders = workspace.rendersOf(uri);
  for (const render of renders) {
    const sentences = focus
      ? fromField(workspace, render, focus.object, path!)
      : fromValue(workspace, render, uri, offset);
    for (const sentence of sentences)
      buildsBySentence.set(sentence, (buildsBySentence.get(sentence) ?? new Set<string>()).add(render.build.label));
  }
  const answers = [...buildsBySentence].map(([sentence, builds]) =>
    buildsBySentence.size > 1 || builds.size < new Set(renders.map(({ build }) => build.label)).size
      ? `In ${listed([...builds])}: ${sentence}`
      : sentence,
  );
  const all = answers.length > 0 || !focus ? answers : asWritten(workspace, focus.object, path!, offset);
  const rest = all.length > MOST_ANSWERS ? [`There are ${all.length - MOST_ANSWERS} more answers.`] : [];
  return [...all.slice(0, MOST_ANSWERS), ...rest];
}

function edgePathAt({ object, cursor }: Focus): Path | undefined {
  const name = cursor.onKey ? undefined : namesIn(object).find(({ path }) => samePath(path, cursor.path));
  return (name ?? selectorsIn(object).find(({ path }) => startsWithPath(cursor.path, path)))?.path;
}

function sentencesOn(
  workspace: IdeContext,
  objects: readonly FileObject[],
  isWanted: (edge: AnyEdge) => boolean,
  render?: Rendered,
): string[] {
  const shown = (target: KubeObject): string => {
    if (!isWritten(target)) return `${describe(target)} in the cluster`;
    const place =
      target.origin.type === 'render' ? render?.placeOf(target, NAME) : placeOf({ object: target, ...NAME });
    return withPlace(workspace, describe(target), place);
  };
  return objects.flatMap((object) =>
    workspace.engine.query(object, ({ scope }) =>
      edgesOf(object, scope)
        .filter(isWanted)
        .flatMap((edge) => {
          const { result, relation } = edge;
          // A finding tells of one that is missing.
          if (result.state === 'missing') return [];
          if (result.state === 'unknown')
            return hasFinding(workspace.engine, object, edge.path)
              ? []
              : `Not checked: ${describeAsked(edge)}. ${result.reason.message}`;
          if (result.targets.length === 0) return `Kubernetes itself makes ${describeAsked(edge)}.`;
          return `This ${relation} ${listedFew(result.targets, shown)}.`;
        }),
    ),
  );
}

/** What a render makes of a field of one of its sources. */
function fromField(workspace: IdeContext, render: Rendered, source: FileObject, path: Path): string[] {
  const { uri } = source.origin;
  const { start } = locateSpot(source, { path });
  const text = workspace.files.get(uri)!.text;
  const keyLine = lineStart(text, locateSpot(source, { path, key: true }).start);
  // A computed value lands where it is set, but its key stays on this line.
  const isComputed = hasUnknown(at(source.data, ...path));
  const isIt = (edge: AnyEdge): boolean => {
    if (edge.path.at(-1) !== path.at(-1)) return false;
    const place = render.placeOf(edge.from, { path: edge.path, key: isComputed });
    return place?.uri === uri && (isComputed ? lineStart(text, place.start) === keyLine : place.start === start);
  };
  const objects = (workspace.files.get(render.build.id)?.objects ?? []).filter(({ kind }) => kind === source.kind);
  return sentencesOn(workspace, objects, isIt, render);
}

/** The names that a render takes from text outside any object, such as a chart's values. */
function fromValue(workspace: IdeContext, render: Rendered, uri: string, offset: number): string[] {
  const text = workspace.files.get(uri)?.text ?? '';
  const line = text.slice(lineStart(text, offset), lineEnd(text, offset));
  const isIt = ({ from, path, asks }: AnyEdge): boolean => {
    const place = 'name' in asks && line.includes(asks.name) ? render.placeOf(from, { path }) : undefined;
    return place?.uri === uri && place.start <= offset && offset <= place.end;
  };
  return sentencesOn(workspace, workspace.files.get(render.build.id)?.objects ?? [], isIt, render);
}

/** With no render, a build's source leads where navigation goes. */
function asWritten(workspace: IdeContext, object: FileObject, path: Path, offset: number): string[] {
  const declared = object.partial ? targetsAt(workspace, object.origin.uri, offset) : [];
  if (declared.length === 0) return sentencesOn(workspace, [object], (edge) => samePath(edge.path, path));
  const relation = namesIn(object).find((name) => samePath(name.path, path))?.relation ?? 'selects';
  const shown = (target: (typeof declared)[number]): string =>
    withPlace(workspace, `${target.kind.split('.')[0]} ${quote(target.name)}`, placeOf(target));
  return [`This ${relation} ${listedFew(declared, shown)}.`];
}

function withPlace({ files, view }: IdeContext, title: string, place: Place | undefined): string {
  const lines = place && files.get(place.uri)?.lines;
  if (!lines) return title;
  const root = view.rootOf(place.uri);
  const file = root === undefined ? nameOf(place.uri) : relativePath(place.uri, root);
  return `${title} (${file}:${lines.position(place.start).line + 1})`;
}

/** A selector may find thousands, so only those that are named get a place. */
function listedFew<Target>(targets: readonly Target[], shown: (target: Target) => string): string {
  return listed(
    targets.map((target, index) => (index < MOST_TARGETS ? shown(target) : '')),
    MOST_TARGETS,
  );
}
