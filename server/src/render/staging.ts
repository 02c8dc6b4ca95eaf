// Renderers read only the disk, so unsaved text and a revision's files are given to them in a copy.
// The user's folders are never written.
import type { Files } from '../model/files';
import { fileUri, isInside, pathOf } from '../model/uris';
import { withStagingFolder, type StagingFolder } from './staging-folder';
import { TreeCopy, type CopyRoot } from './tree-copy';

export interface Stage {
  /** Where the renderer finds a path of the user's. */
  pathTo(path: string): string;
  /** Puts the user's paths back into what the renderer printed. */
  restore(text: string): string;
}

/** A path that does not exist, with the file or folder that is to be found there. */
export type Mount = readonly [path: string, source: string];

const IN_PLACE: Stage = { pathTo: (path) => path, restore: (text) => text };

export function unsavedAmong(files: Files, needed: readonly string[]): [uri: string, text: string][] {
  return [...files.unsaved].filter(([uri]) => needed.some((other) => uri === other || isInside(uri, other)));
}

/** @param needed The URIs of all the files and folders that the renderer reads. */
export async function withStage<T>(
  files: Files,
  needed: readonly string[],
  use: (stage: Stage) => Promise<T>,
  mounts: readonly Mount[] = [],
): Promise<T> {
  const unsaved = unsavedAmong(files, needed);
  const isInPlace = needed.every((uri) => files.disk.isInPlace(pathOf(uri)));
  if (isInPlace && unsaved.length + mounts.length === 0) return use(IN_PLACE);

  const fill = async (root: CopyRoot): Promise<TreeCopy> => {
    const copy = new TreeCopy(root, files.disk, (path) => files.isOutside(fileUri(path)));
    for (const [uri, text] of unsaved) copy.addText(pathOf(uri), text);
    for (const uri of needed) await copy.add(pathOf(uri));
    copy.removeOthers();
    for (const [path, source] of mounts) await copy.mount(path, source);
    return copy;
  };
  return withStagingFolder(async (folder: StagingFolder) => {
    const used = folder.takeUsed();
    // What an earlier copy has left may be in the way, such as a folder where this one has a link.
    const copy = (used && (await fill(used).catch(() => undefined))) ?? (await fill(folder.takeNew()));
    try {
      return await use({ pathTo: (path) => copy.pathTo(path), restore: (text) => copy.restore(text) });
    } finally {
      await folder.giveBack(copy.root);
    }
  });
}
