import type { Validation } from '../model/validation';

/** `taken` is set by the main thread, which then validates it. */
export const STATE = { open: 0, passed: 1, taken: 2 };

/** What one thread is given. */
export interface Share {
  /** In the order in which the main thread will come to them. */
  validations: Validation[];
  /** One for each, in memory that both threads see. */
  states: Uint8Array;
}
