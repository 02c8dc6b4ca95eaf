// Property tests are seeded and quick. LEADLINE_FUZZ=100 runs a hundred times as many cases, from a random seed.
import fc from 'fast-check';
import { test } from 'vitest';

export const EFFORT = Number(process.env.LEADLINE_FUZZ ?? 0);

export const holds = (runs, ...property) =>
  fc.assert(fc.property(...property), EFFORT ? { numRuns: runs * EFFORT } : { numRuns: runs, seed: 1 });

/** A test that has no time limit while fuzzing. */
export const fuzz = (title, body) => test(title, body, EFFORT ? 0 : undefined);

/** Text made of these pieces. */
export const soup = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));
