// Most disks on macOS and Windows ignore case, and those on which Flux and Argo CD build do not.
import { basename, dirname, join } from 'node:path';
import type { Disk } from '../model/files';
import type { Boundary } from './boundary';

/**
 * Tells the paths that a disk answers to, though a folder on the way lists another spelling. It remembers each folder.
 * Those that the user has given are right however they are spelt.
 */
export function misspeltPaths(boundary: Boundary): (path: string) => boolean {
  const known = new Map<string, boolean>();
  const isMisspelt = (path: string): boolean => {
    if (dirname(path) === path || boundary.isGiven(path)) return false;
    if (!known.has(path)) known.set(path, isMisspelt(dirname(path)) || hasMisspeltName(boundary.disk, path));
    return known.get(path)!;
  };
  return isMisspelt;
}

function hasMisspeltName(disk: Disk, path: string): boolean {
  const [folder, name] = [dirname(path), basename(path).normalize()];
  const otherCase = name === name.toUpperCase() ? name.toLowerCase() : name.toUpperCase();
  if (!disk.answersTo(join(folder, otherCase))) return false;
  const listed = disk.entriesOf(folder);
  return listed.length > 0 && !listed.some((entry) => entry.name.normalize() === name);
}
