import { basename, relative, sep } from 'node:path';
import type { FileView } from '../files/file-view';
import { fileUri, pathOf } from '../model/uris';

/** A path as people know it: from the top of its repository, whichever part is checked, or else from its workspace folder. */
export function labelOf(view: FileView, path: string): string {
  const { git } = view.snapshot();
  const root = view.rootOf(`${fileUri(path)}/.`);
  // A workspace folder may hold several repositories, whose overlays often share a name, such as `prod`.
  const from = root ? (git.repositoryOf(pathOf(root)) ?? pathOf(root)) : git.repositoryOf(path);
  return (from && relative(from, path).replaceAll(sep, '/')) || basename(path);
}
