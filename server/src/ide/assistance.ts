import { edgeHover } from './edge-hover';
import { ASSISTS } from './assists/all';
import type { Assist, Block } from './assists/assist';
import type { Context } from '../model/rule';
import { formatInline } from '../syntax/format';
import { isJson } from '../syntax/split';
import { configurationCompletions } from './configuration-completion';
import { CONFIGURATION_FILE } from '../config/configuration-file';
import { locateSpot } from '../findings/places';
import type { FileObject } from '../model/file-object';
import { nameOf } from '../model/uris';
import { configurationHover } from './configuration-hover';
import type { IdeContext } from './context';
import { helmCompletions } from './helm/assist';
import { fieldCompletions, fieldHover } from './schema/assist';
import type { Describe } from './schema/hover';
import type { PlacedCompletion } from './completion';
import { focusAt } from './focus';

/** The rendered object that a source object becomes, whose scope explains it best. */
function renderedAs(workspace: IdeContext, source: FileObject): FileObject | undefined {
  const { origin, piece, kind, partial } = source;
  const render = workspace.rendersOf(origin.uri).find(({ succeeded }) => succeeded);
  if (!render || !('provenance' in render.rendering) || !partial || render.isEdited(origin.uri)) return undefined;
  const { provenance } = render.rendering;
  return workspace.files.get(render.build.id)?.objects.find((rendered) => {
    const from = rendered.kind === kind && !rendered.host ? provenance.sourceOf(rendered) : undefined;
    return from?.origin.uri === origin.uri && from.piece.offset === piece.offset;
  });
}

function consult<T>(
  workspace: IdeContext,
  source: FileObject,
  ask: (assist: Assist, object: FileObject, context: Context) => T[] | undefined,
): T[] {
  const object = renderedAs(workspace, source) ?? source;
  return workspace.engine.query(object, (context) =>
    ASSISTS.filter(({ kinds }) => kinds.includes(object.kind)).flatMap((assist) => ask(assist, object, context) ?? []),
  );
}

export interface AssistOptions {
  /** Off, what the schemas say is left to another extension. */
  withSchemas?: boolean;
  describe?: Describe;
  /** Takes the values of Secrets out of a sentence about the text at the cursor. */
  redact?(sentence: string): string;
}

export function hoverAt(
  workspace: IdeContext,
  uri: string,
  offset: number,
  { withSchemas = true, describe = () => undefined, redact = String }: AssistOptions = {},
): Block[] {
  if (nameOf(uri) === CONFIGURATION_FILE) return configurationHover(workspace.files.get(uri)?.text ?? '', offset);
  const focus = focusAt(workspace, uri, offset);
  const own = focus
    ? consult(workspace, focus.object, (assist, object, context) => assist.hover?.(object, focus.cursor, context))
    : [];
  const edges = edgeHover(workspace, uri, offset).map((sentence) => ({ paragraph: redact(sentence) }));
  return [...own, ...edges, ...(withSchemas ? fieldHover(workspace, uri, offset, describe) : [])];
}

/** The best come first. */
export function completionsAt(
  workspace: IdeContext,
  uri: string,
  offset: number,
  { withSchemas = true }: AssistOptions = {},
): PlacedCompletion[] {
  if (nameOf(uri) === CONFIGURATION_FILE) return configurationCompletions(workspace.files.get(uri)?.text ?? '', offset);
  const all = [
    ...helmCompletions(workspace, uri, offset),
    ...assistCompletions(workspace, uri, offset),
    ...fieldCompletions(workspace, uri, offset, withSchemas),
  ];
  const seen = new Set<string>();
  return all.filter(({ label, alsoEdits }) => {
    // Two groups may have a kind of one name.
    const key = label + (alsoEdits?.[0]?.text ?? '');
    return !seen.has(key) && seen.add(key);
  });
}

function assistCompletions(workspace: IdeContext, uri: string, offset: number): PlacedCompletion[] {
  const focus = focusAt(workspace, uri, offset);
  if (!focus) return [];
  const { object, cursor, field } = focus;
  const text = object.document?.text ?? '';
  const style = {
    json: isJson(text),
    inFlow: false,
    quotes: field?.node.type === 'scalar' ? field.node.style : undefined,
  };
  return consult(workspace, object, (assist, judged, context) => assist.complete?.(judged, cursor, context)).map(
    (completion) => {
      const span = field?.span ?? completion.span ?? { start: cursor.offset, end: cursor.offset };
      const gap = field && text[span.start - 1] === ':' ? ' ' : '';
      const { start, end } = locateSpot(object, { span });
      return {
        ...completion,
        span: { start, end },
        text: field ? gap + formatInline(completion.label, style) : completion.label,
      };
    },
  );
}
