import type { Span } from '../data';
import type { Step } from '../syntax/locate';
import type { Piece } from '../syntax/split';
import type { KubeObject } from './object';
import type { Spot } from './spot';

/** An object that is written in a file or a render. */
export interface FileObject extends KubeObject {
  readonly piece: Piece;
  /** Its rank among the objects of its piece. */
  readonly ordinal: number;
  /** For an object that is not written as YAML: where a spot stands in the piece. Only edits of text can fix it. */
  readonly locate?: (spot: Spot) => Span;
  readonly host?: KubeObject['host'] & { object: FileObject };
}

/** The strings to enter, from the file's document, to reach the object's own text. */
export function stepsTo({ host }: FileObject): Step[] {
  return host ? [...stepsTo(host.object), { path: [...host.object.path, ...host.path], document: host.document }] : [];
}
