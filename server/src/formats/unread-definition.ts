// Most bytes of a repository are the schemas of CRDs, so a large CRD is indexed without them.
import { isMap, type ValueMap } from '../data';
import { CRD } from '../kubernetes/api/custom/definition';
import type { FileObject } from '../model/file-object';
import type { Origin } from '../model/object';
import { sharedDocument } from '../syntax/document';
import { isJson, type Piece } from '../syntax/split';

const SCHEMA_KEY = /\n( +)openAPIV3Schema:[ \r]*(?=\n)/g;

function withoutSchemas(text: string): string {
  let outline = '';
  let from = 0;
  SCHEMA_KEY.lastIndex = 0;
  for (let key; (key = SCHEMA_KEY.exec(text)); SCHEMA_KEY.lastIndex = from) {
    outline += text.slice(from, SCHEMA_KEY.lastIndex);
    const next = new RegExp(`\\n {0,${key[1]!.length}}[^\\s#{]`, 'g');
    next.lastIndex = SCHEMA_KEY.lastIndex;
    from = next.exec(text)?.index ?? text.length;
  }
  return outline + text.slice(from);
}

function outlineOf(text: string): ValueMap {
  let value: unknown;
  try {
    value = isJson(text) ? JSON.parse(text) : sharedDocument(withoutSchemas(text)).value;
  } catch {
    return {};
  }
  return isMap(value) && value.kind === CRD ? value : {};
}

/** Stands in the index of definitions for a document that gave no object, if that may be a CRD. */
export function unreadDefinition(piece: Piece, origin: Origin): FileObject | undefined {
  if (!/kind["']?: *["']?CustomResourceDefinition\b/.test(piece.text)) return undefined;
  let outline: ValueMap | undefined;
  return {
    kind: CRD,
    partial: false,
    origin,
    piece,
    path: [],
    ordinal: 0,
    unreadText: piece.text,
    get data() {
      return (outline ??= outlineOf(piece.text));
    },
  };
}
