/**
 * What a generator of Kustomize adds to a name: ten digits of a hexadecimal hash, with g, h, k, m and t in place of
 * 0, 1, 3, a and e.
 */
const HASH = '-[2456789bcdfghkmt]{10}';

/** At the end of one name. */
export const GENERATED_SUFFIX = new RegExp(`${HASH}$`);

/** Wherever a text has one. */
export const GENERATED_SUFFIXES = new RegExp(`${HASH}\\b`, 'g');
