// Go-to-definition from the paths, names and variables of Flux's and Argo CD's objects.
import type { Place } from '../../model/place';
import { placeOf } from '../../provenance/written';
import { lineEnd, lineStart } from '../../syntax/text';
import type { IdeContext } from '../context';

export function declaredDefinitions(workspace: IdeContext, uri: string, offset: number): Place[] {
  const text = workspace.view.content(uri)?.text ?? '';
  const builds = workspace.builds.reading(uri);
  const name = variableAt(text, offset);
  const ofVariable = name ? builds.flatMap((build) => build.variable?.(name) ?? []) : [];
  const linked = (): Place[] =>
    builds
      .flatMap((build) => build.links?.() ?? [])
      .filter(({ from }) => {
        const { origin, piece } = from.object;
        // While the file does not parse, its links are those of an earlier text.
        if (origin.uri !== uri || !text.startsWith(piece.text, piece.offset)) return false;
        const { start, end } = placeOf(from);
        return start <= offset && offset <= end;
      })
      .map(({ to }) => to);
  const places = ofVariable.length > 0 ? ofVariable : linked();
  return [...new Map(places.map((place) => [`${place.uri} ${place.start}`, place])).values()];
}

function variableAt(text: string, offset: number): string | undefined {
  const start = lineStart(text, offset);
  const uses = [...text.slice(start, lineEnd(text, offset)).matchAll(/(?<!\$)\$\{(\w+)/g)];
  return uses.findLast(({ 0: whole, index }) => start + index <= offset && offset <= start + index + whole.length)?.[1];
}
