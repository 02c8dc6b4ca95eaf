import type { Completion } from './assists/assist';
import type { Span } from '../data';
import type { TextEdit } from '../syntax/text';

export interface PlacedCompletion extends Completion {
  span: Span;
  text: string;
  /** What typing must match for it to stay on offer, if not `text`. */
  filterText?: string;
  /** `text` with tab stops. Its later lines leave out the indentation of the line that it starts on. */
  snippet?: string;
  alsoEdits?: TextEdit[];
  /** What it is, if not a value. */
  sort?: 'key' | 'snippet';
  /** The built-in field whose description is its documentation. */
  described?: [struct: string, key: string];
}
