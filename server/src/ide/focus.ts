import type { Cursor } from './assists/assist';
import { startsWithPath } from '../data';
import { RESOLV_CONF } from '../model/object';
import { fieldAt, type FieldAtCursor } from '../syntax/cursor';
import { enterString } from '../syntax/locate';
import { innerOffset } from '../syntax/strings';
import { stepsTo, type FileObject } from '../model/file-object';
import type { IdeContext } from './context';

export interface Focus {
  object: FileObject;
  cursor: Cursor;
  /** In YAML, the key or value there, with offsets in the object's own text. */
  field?: FieldAtCursor;
}

/** The innermost object at an offset of a file, and the field there. */
export function focusAt(workspace: IdeContext, uri: string, offset: number): Focus | undefined {
  // An embedded object comes after its host.
  for (const object of workspace.files.get(uri)?.objectsAt(offset).toReversed() ?? []) {
    const inner = ownOffset(object, offset - object.piece.offset);
    if (inner === undefined) continue;
    if (object.kind === RESOLV_CONF) return { object, cursor: { path: [], onKey: false, offset: inner } };
    const field = object.document && fieldAt(object.document.text, inner);
    if (field && startsWithPath(field.path, object.path)) {
      return {
        object,
        field,
        cursor: { path: field.path.slice(object.path.length), onKey: field.onKey, offset: inner },
      };
    }
  }
  return undefined;
}

function ownOffset(object: FileObject, offset: number): number | undefined {
  const [step] = stepsTo(object);
  if (!step) return offset;
  const entered = enterString(object.piece.text, step);
  if (!entered || offset < entered.node.start || offset > entered.node.end) return undefined;
  const inner = innerOffset(object.piece.text, entered.node, offset) - entered.piece.offset;
  return inner >= 0 && inner <= entered.piece.text.length ? inner : undefined;
}
