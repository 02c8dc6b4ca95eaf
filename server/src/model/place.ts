import type { Span } from '../data';

/** A range in a file. */
export interface Place extends Span {
  uri: string;
}
