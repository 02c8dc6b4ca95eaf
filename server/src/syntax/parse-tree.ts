import { libraryTree } from './library-tree';
import { quickTree } from './quick-tree';
import type { Tree } from './tree';

/** Parses one document. Broken text gives what could be read, and problems. Throws only LimitExceeded. */
export function parseTree(text: string): Tree {
  const root = quickTree(text);
  return root ? { root, problems: [], hasAliases: false } : libraryTree(text);
}
