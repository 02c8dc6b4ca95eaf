import type { Path, Span } from '../data';

/** A spot in an object. A field that is not written stands for its nearest parent. */
export interface Spot {
  path?: Path;
  /** The field's key, not its value. */
  key?: boolean;
  /** Characters of the string at `path`, or, with no path, of the object's own text. */
  span?: Span;
}
