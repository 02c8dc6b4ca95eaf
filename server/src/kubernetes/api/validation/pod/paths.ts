// Follows pkg/apis/core/validation/validation.go: validatePathNoBacksteps, validateLocalDescendingPath,
//   ValidateLocalNonReservedPath.
import type { Format } from '../formats';

export const noBacksteps: Format = (text) => (text.split('/').includes('..') ? "must not contain '..'" : undefined);

/** A path that stays inside the directory that it starts from. */
export const descendingPath: Format = (text) => (text.startsWith('/') ? 'must be a relative path' : noBacksteps(text));

/** The kubelet keeps names that start with two dots for itself. */
export const projectedPath: Format = (text) =>
  descendingPath(text) ?? (text.startsWith('..') ? "must not start with '..'" : undefined);
