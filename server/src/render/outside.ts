// What a build may not read, because it leads outside the repository.
import { join } from 'node:path';
import type { Skip } from '../model/build';
import type { Files } from '../model/files';
import type { Place } from '../model/place';
import { fileUri } from '../model/uris';
import { quote } from '../model/wording';

/** @param name The path as it is written. */
export function skipForOutside(name: string, place?: Place): Skip {
  return {
    skipped: `${quote(name)} leads outside the repository, where Leadline reads nothing. Move it into the repository, or add its folder to the command line or to the workspace`,
    place,
  };
}

/** The first path that leads outside, of a folder and all that it holds. It follows links, as helm does. */
export function firstOutsideIn(files: Files, top: string, isIgnored: (uri: string) => boolean): string | undefined {
  if (files.isOutside(fileUri(top))) return top;
  const { disk } = files;
  const [folders, entered] = [[top], new Set([disk.realPath(top)])];
  for (const folder of folders) {
    for (const entry of disk.entriesOf(folder)) {
      if (!entry.isDirectory() && !entry.isSymbolicLink()) continue;
      const path = join(folder, entry.name);
      const isFolder = entry.isDirectory() || disk.isFolder(path);
      if (isIgnored(fileUri(path) + (isFolder ? '/' : ''))) continue;
      if (entry.isSymbolicLink() && files.isOutside(fileUri(path))) return path;
      if (!isFolder || entered.has(disk.realPath(path))) continue;
      entered.add(disk.realPath(path));
      folders.push(path);
    }
  }
  return undefined;
}
