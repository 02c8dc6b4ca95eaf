// What the search of a folder passes over, though it would have been checked.
import { join } from 'node:path';
import { formatOf, isSearchedFor } from '../formats/all';
import type { NotDeployed } from '../model/object';
import { fileUri, folderOf, nameOf } from '../model/uris';
import type { Boundary } from './boundary';
import { SKIPPED_FOLDERS, type PassedOver } from './disk';
import type { Storage } from './storage';

export type LeftOutReason = PassedOver['reason'] | NotDeployed;

export interface LeftOut {
  reason: LeftOutReason;
  /** Of files, and of folders, each of which stands for all that it holds. */
  uris: string[];
}

/** An ignored folder may be a virtual environment or a build's output, so only its upper entries are looked at. */
const MOST_ENTRIES = 2000;

/** @param isChecked Whether a file has been checked all the same: by another of its paths, or as part of a build. */
export function leftOutAmong(
  passedOver: readonly PassedOver[],
  boundary: Boundary,
  isChecked: (path: string) => boolean,
): LeftOut[] {
  const { disk } = boundary;
  const isMissed = (path: string): boolean =>
    isSearchedFor(path) && !isChecked(path) && !boundary.isOutside(path) && holdsObjects(disk, path);
  const byReason = new Map<LeftOutReason, Set<string>>();
  for (const { reason, path } of passedOver) {
    const counts =
      reason === 'outside' ? !isChecked(path) : !boundary.isOutside(path) && holdsAny(disk, path, isMissed);
    if (counts) byReason.set(reason, (byReason.get(reason) ?? new Set<string>()).add(fileUri(path)));
  }
  return Array.from(byReason, ([reason, uris]) => ({ reason, uris: [...uris].sort() }));
}

function holdsAny(disk: Storage, path: string, isWanted: (file: string) => boolean): boolean {
  if (!disk.isFolder(path)) return isWanted(path);
  let entries = 0;
  const folders = [path];
  for (const folder of folders) {
    for (const entry of disk.entriesOf(folder)) {
      const inner = join(folder, entry.name);
      if (++entries > MOST_ENTRIES) return false;
      if (!entry.isDirectory() && isWanted(inner)) return true;
      if (entry.isDirectory() && !SKIPPED_FOLDERS.has(entry.name)) folders.push(inner);
    }
  }
  return false;
}

function holdsObjects(disk: Storage, path: string): boolean {
  const [uri, text] = [fileUri(path), disk.textFile(path)?.text ?? ''];
  const format = formatOf({ path: uri, name: nameOf(uri), text, isAskedFor: false });
  const origin = { type: 'file', uri, folder: folderOf(uri) } as const;
  return format.split(text).some((piece) => format.read(piece, { origin, partial: true }).length > 0);
}
