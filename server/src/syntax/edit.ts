import { at, isMap, type Path, type Span, type Value } from '../data';

/** A change to a document, said in terms of its data. How it is written is worked out from the text. */
export type Edit =
  | DataEdit
  | { op: 'text'; path?: Path; span: Span; text: string }
  | { op: 'addDocument'; path?: undefined; value: Value };

export type DataEdit =
  | { op: 'set'; path: Path; value: Value }
  | { op: 'insert'; path: Path; value: Value }
  | { op: 'remove'; path: Path; keepAsComment?: boolean }
  | { op: 'rename'; path: Path; key: string };

/** Replaces a value or adds it, with any parents that are missing. */
export const set = (path: Path, value: Value): Edit => ({ op: 'set', path, value });

/** Adds a list item. The path ends in the index that it will have, which may be the list's length. */
export const insert = (path: Path, value: Value): Edit => ({ op: 'insert', path, value });

export const remove = (path: Path): Edit => ({ op: 'remove', path });

/** Only a value that has one line to itself can be commented out. */
export const commentOut = (path: Path): Edit => ({ op: 'remove', path, keepAsComment: true });

export const renameKey = (path: Path, key: string): Edit => ({ op: 'rename', path, key });

/** Replaces characters of the string at `path`, or, with no path, of the object's own text. */
export const replaceText = (span: Span, text: string, path?: Path): Edit => ({ op: 'text', path, span, text });

/** Adds a document after the one that holds the object. */
export const addDocument = (value: Value): Edit => ({ op: 'addDocument', value });

/** The data that an edit should leave, against which its text is checked. */
export function editValue(value: Value | undefined, edit: DataEdit, depth = 0): Value {
  const step = edit.path[depth];
  if (step === undefined) return 'value' in edit ? edit.value : null;
  const isLast = depth === edit.path.length - 1;
  const child = at(value, step);
  if (typeof step === 'number') {
    const list = Array.isArray(value) ? value : [];
    if (isLast && edit.op === 'remove') return list.toSpliced(step, 1);
    return list.toSpliced(step, isLast && edit.op === 'insert' ? 0 : 1, editValue(child, edit, depth + 1));
  }
  const map = isMap(value) ? { ...value } : {};
  if (isLast && (edit.op === 'remove' || edit.op === 'rename')) {
    delete map[step];
    if (edit.op === 'rename') map[edit.key] = child ?? null;
  } else {
    map[step] = editValue(child, edit, depth + 1);
  }
  return map;
}
