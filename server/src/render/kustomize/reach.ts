// How far kustomize may reach for files.
import { dirname, resolve } from 'node:path';
import type { Skip } from '../../model/build';
import type { Disk, Files } from '../../model/files';
import { fileUri, isWithin } from '../../model/uris';
import { skipForOutside } from '../outside';
import { isRemote, perLayer, type Layer, type Mention } from './kustomization';
import { placeOf } from '../../provenance/written';

/** Kustomize follows the links to a folder first, so `..` may lead elsewhere than it seems to. */
const pathTaken = (disk: Disk, folder: string, { name }: Mention): string => resolve(disk.realPath(folder), name);

const mentionOutside = perLayer(({ path, mentions }, files) =>
  mentions.find(
    (each) =>
      !isRemote(files, each) &&
      [each.path, pathTaken(files.disk, dirname(path), each)].some((taken) => files.isOutside(fileUri(taken))),
  ),
);

/** Undefined if all that the layers name is in the repository. */
export function leadingOutside(files: Files, layers: readonly Layer[]): Skip | undefined {
  for (const layer of layers) {
    const mention = mentionOutside(layer, files);
    if (mention) return skipForOutside(mention.name, placeOf(mention.entry));
  }
  const linked = layers.find(({ path }) => files.isOutside(fileUri(path)));
  return linked && skipForOutside(linked.path);
}

/**
 * Flux and Argo CD let a kustomization read files outside its folder, and the only flag for that opens the whole disk.
 * So it is given only to a build that needs it, and whose every path is known beforehand.
 */
export function mayLeaveFolders({ disk }: Files, layers: readonly Layer[]): boolean {
  const isKnown = ({ path, mentions, hasHiddenPaths }: Layer): boolean =>
    !hasHiddenPaths &&
    mentions.every((each) => disk.realPath(each.path) === disk.realPath(pathTaken(disk, dirname(path), each)));
  const leaves = ({ path, files }: Layer): boolean =>
    files.some((file) => !isWithin(disk.realPath(file), disk.realPath(dirname(path))));
  return layers.some(leaves) && layers.every(isKnown);
}
