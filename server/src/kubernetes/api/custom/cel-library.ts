// What the tables of CEL functions share: their shape, and the two ways in which a function fails.

/** Starts the message of an error that the server has too. Any other error only skips the rule. */
export const FAILURE = 'failure: ';

/** By signature: `target.name(arguments)`, where `:name(arguments)` has no target. */
export type Library = Record<string, (...args: never[]) => unknown>;

export function fail(words: string): never {
  throw new Error(FAILURE + words);
}

export function giveUp(): never {
  throw new Error('not supported');
}
