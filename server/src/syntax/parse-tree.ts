import { libraryTree } from './library-tree';
import { quickTree } from './quick-tree';
import { hasBareAction, maskTemplates, mayBeTemplate, type Gap } from './templates';
import type { Tree } from './tree';

export interface ParsedTree {
  tree: Tree;
  /** Set if it could be read only with its template actions masked. */
  gaps?: Gap[];
}

/** Parses one document. Broken text gives what could be read, and problems. Throws only LimitExceeded. */
export function parseTree(text: string): ParsedTree {
  const quick = quickTree(text);
  if (quick) return { tree: quick };
  const masked = mayBeTemplate(text) ? maskTemplates(text) : undefined;
  const quickMasked = masked && quickTree(masked.text);
  if (quickMasked) return { tree: quickMasked, gaps: masked.gaps };

  const tree = libraryTree(text);
  if (!masked || tree.problems.length === 0) return { tree };
  const maskedTree = libraryTree(masked.text);
  const isTemplate = maskedTree.problems.length === 0 || hasBareAction(text);
  return isTemplate ? { tree: { ...maskedTree, problems: [] }, gaps: masked.gaps } : { tree };
}
