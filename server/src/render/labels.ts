import { basename, relative, sep } from 'node:path';
import type { FileView } from '../files/file-view';
import { fileUri, isInside, pathOf } from '../model/uris';

/** A path as people know it: from its workspace folder. */
export function labelOf(view: FileView, path: string): string {
  const { disk, git } = view.snapshot();
  const root = view.rootOf(`${fileUri(path)}/.`);
  // Overlays in other parts of the repository often share a name, such as `prod`.
  const isAside = !root && !view.roots.some((each) => isInside(each, fileUri(path))) && disk.isFolder(path);
  const from = root ? pathOf(root) : isAside ? git.repositoryOf(path) : undefined;
  return (from && relative(from, path).replaceAll(sep, '/')) || basename(path);
}
