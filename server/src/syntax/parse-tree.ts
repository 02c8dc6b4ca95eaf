import { libraryTree } from './library-tree';
import { quickTree } from './quick-tree';
import { hasBareAction, maskTemplates, mayBeTemplate, type Gap } from './templates';
import type { Node, Tree } from './tree';

export interface ParsedTree {
  tree: Tree;
  /** Set if it could be read only with its template actions masked. */
  gaps?: Gap[];
}

const sound = (root: Node): Tree => ({ root, problems: [], hasAliases: false });

/** Parses one document. Broken text gives what could be read, and problems. Throws only LimitExceeded. */
export function parseTree(text: string): ParsedTree {
  const root = quickTree(text);
  if (root) return { tree: sound(root) };
  const masked = mayBeTemplate(text) ? maskTemplates(text) : undefined;
  const maskedRoot = masked && quickTree(masked.text);
  if (maskedRoot) return { tree: sound(maskedRoot), gaps: masked.gaps };

  const tree = libraryTree(text);
  if (!masked || tree.problems.length === 0) return { tree };
  const maskedTree = libraryTree(masked.text);
  const isTemplate = maskedTree.problems.length === 0 || hasBareAction(text);
  return isTemplate ? { tree: { ...maskedTree, problems: [] }, gaps: masked.gaps } : { tree };
}
