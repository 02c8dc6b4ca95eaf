// Renderers read only the disk, so unsaved text and a revision's files are given to them in a copy.
// The user's folders are never written.
import type { Files } from '../model/files';
import { fileUri, isInside, pathOf } from '../model/uris';
import { withTemporaryFolder } from './temporary';
import { TreeCopy } from './tree-copy';

export interface Stage {
  /** Where the renderer finds a path of the user's. */
  pathTo(path: string): string;
  /** Puts the user's paths back into what the renderer printed. */
  restore(text: string): string;
}

const IN_PLACE: Stage = { pathTo: (path) => path, restore: (text) => text };

/**
 * @param needed The URIs of all the files and folders that the renderer reads.
 * @param mounts Paths that do not exist, each with the file or folder that is to be found there.
 */
export async function withStage<T>(
  files: Files,
  needed: readonly string[],
  use: (stage: Stage) => Promise<T>,
  mounts: readonly (readonly [path: string, source: string])[] = [],
): Promise<T> {
  const unsaved = [...files.unsaved].filter(([uri]) => needed.some((other) => uri === other || isInside(uri, other)));
  const isInPlace = needed.every((uri) => files.disk.isInPlace(pathOf(uri)));
  if (isInPlace && unsaved.length + mounts.length === 0) return use(IN_PLACE);
  return withTemporaryFolder(async (root) => {
    const copy = new TreeCopy(root, files.disk, (path) => files.isOutside(fileUri(path)));
    for (const [uri, text] of unsaved) copy.addText(pathOf(uri), text);
    for (const uri of needed) await copy.add(pathOf(uri));
    for (const [path, source] of mounts) await copy.mount(path, source);
    return use({ pathTo: (path) => copy.pathTo(path), restore: (text) => copy.restore(text) });
  });
}
