// From an object's fields to offsets in its file.
import type { Path, Span } from '../data';
import { FLAWED_DOCUMENT, type KubeObject } from '../model/object';
import type { Fix, Spot } from '../model/rule';
import { perObject } from '../model/caching';
import type { Edit } from '../syntax/edit';
import { listItem, type ListItem } from '../syntax/list-item';
import { locate, type Location } from '../syntax/locate';
import { rewrite } from '../syntax/rewrite';
import type { Piece } from '../syntax/split';
import { difference } from '../syntax/text';
import type { FileEdit } from '../model/finding';
import { stepsTo, type FileObject } from '../model/file-object';
import { changedAliases, losesComment, type Target } from './fix-harm';

export function isWritten(object: KubeObject): object is FileObject {
  return object.origin.type !== 'live';
}

// Kept so that a document which has not changed is not parsed again for its findings' positions.
const located = new WeakMap<Spot, { object: FileObject; location: Location }>();

export function locateSpot(object: FileObject, spot: Spot): Location {
  let known = located.get(spot);
  if (known?.object !== object) located.set(spot, (known = { object, location: locateInDocument(object, spot) }));
  const { start, end, commentable } = known.location;
  const { offset } = object.piece;
  return {
    start: start + offset,
    end: end + offset,
    commentable: commentable === undefined ? undefined : commentable + offset,
  };
}

function locateInDocument(object: FileObject, spot: Spot): Location {
  if (object.locate) return { ...object.locate(spot), commentable: object.locate(spot).start };
  const path = [...object.path, ...(spot.path ?? [])];
  const steps = stepsTo(object);
  const span: Span | undefined = spot.span ?? (object.document ? undefined : { start: 0, end: 0 });
  if (!span) return locate(object.piece.text, steps, { path, key: spot.key });
  return locate(object.piece.text, spot.path?.length ? [...steps, { path }] : steps, { span });
}

export interface FixPlan {
  /** One for each document, or item of a List, that it changes. */
  edits: FileEdit[];
  /** It deletes a comment, or changes the same field in another place through an alias. */
  sideEffect?: 'comment' | 'alias';
}

/** A fix as text edits. None if any part cannot be written, or if it would change an unrelated value. */
export function planFix(reported: FileObject, fix: Fix): FixPlan | undefined {
  const parts = fix.edits.map(({ object = reported, ...edit }) => ({ object, edit }));
  const isInItems = parts.every(({ object, edit }) => isWritten(object) && edit.path?.length && itemAlone(object));
  return (isInItems ? planIn(parts, (object) => itemAlone(object)!) : undefined) ?? planIn(parts, (object) => object);
}

/** What an object's edits are worked out in. */
type Extract = Pick<FileObject, 'path'> & { piece: Piece & Partial<ListItem> };

/** Or each fix in a List would read all of it again. */
const itemAlone = perObject(({ piece, path, host }: FileObject): Extract | undefined => {
  const item = path.length === 2 && !host ? listItem(piece, path) : undefined;
  return item && { piece: item, path: [path[0]!, 0] };
});

function planIn(
  parts: { object: KubeObject; edit: Edit }[],
  extractOf: (object: FileObject) => Extract,
): FixPlan | undefined {
  const rewritten = new Map<Extract['piece'], { uri: string; text: string; targets: Target[] }>();
  for (const { object, edit } of parts) {
    if (!isWritten(object) || !takesEdit(object, edit)) return undefined;
    const { piece, path } = extractOf(object);
    const inDocument = edit.path ? { ...edit, path: [...path, ...edit.path] } : edit;
    const { text: before = piece.text, targets = [] } = rewritten.get(piece) ?? {};
    const steps = stepsTo(object);
    const text = rewrite(before, steps, inDocument);
    if (text === undefined) return undefined;
    const changed = object.document || object.host ? changedBy(inDocument).map((path) => ({ steps, path })) : [];
    rewritten.set(piece, { uri: object.origin.uri, text, targets: [...targets, ...changed] });
  }

  const plan: FixPlan = { edits: [] };
  for (const [piece, { uri, text, targets }] of rewritten) {
    if (text === piece.text) continue;
    const aliases = targets.length > 0 ? changedAliases(piece.text, text, targets) : [];
    if (!aliases.every((alias) => targets.some(({ path }) => alias.includes(lastKey(path))))) return undefined;
    if (aliases.length > 0) plan.sideEffect = 'alias';
    else if (losesComment(piece.text, text)) plan.sideEffect ??= 'comment';
    const edit = difference(piece.text, text);
    if (piece.own && (edit.start < piece.own.start || edit.end > piece.own.end)) return undefined;
    plan.edits.push({ uri, start: edit.start + piece.offset, end: edit.end + piece.offset, text: edit.text });
  }
  return plan.edits.length > 0 ? plan : undefined;
}

function takesEdit({ origin, locate, kind, document, guessed }: FileObject, { op, path }: Edit): boolean {
  if (origin.type !== 'file' || guessed) return false;
  const isBroken = Boolean(document?.problems.length) || Boolean(document?.slips?.length);
  if (isBroken && kind !== FLAWED_DOCUMENT) return false;
  return !locate || (op === 'text' && !path);
}

/** The paths whose values an edit is meant to change. */
export function changedBy(edit: Edit): Path[] {
  const { path = [] } = edit;
  if (edit.op === 'rename') return [path, [...path.slice(0, -1), edit.key]];
  const movesItems = (edit.op === 'insert' || edit.op === 'remove') && typeof path.at(-1) === 'number';
  return [movesItems ? path.slice(0, -1) : path];
}

function lastKey(path: Path): string {
  return path.findLast((step) => typeof step === 'string') ?? '';
}
