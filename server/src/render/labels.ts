import { basename, relative, sep } from 'node:path';
import { isFolderAt } from '../files/disk';
import type { FileView } from '../files/file-view';
import { repositoryOf } from '../files/git';
import { fileUri, isInside, pathOf } from '../model/uris';

/** A path as people know it: from its workspace folder. */
export function labelOf(view: FileView, path: string): string {
  const root = view.rootOf(`${fileUri(path)}/.`);
  // Overlays in other parts of the repository often share a name, such as `prod`.
  const isAside = !root && !view.roots.some((each) => isInside(each, fileUri(path))) && isFolderAt(path);
  const from = root ? pathOf(root) : isAside ? repositoryOf(path) : undefined;
  return (from && relative(from, path).replaceAll(sep, '/')) || basename(path);
}
