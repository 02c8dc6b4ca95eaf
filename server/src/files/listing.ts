import { join } from 'node:path';
import { GitIgnore } from './gitignore';
import type { Storage } from './storage';

/** What git has under a folder, each folder before what it holds. Like git, it does not enter linked folders. */
export function* listing(
  disk: Storage,
  folder: string,
  enters: (path: string) => boolean,
  above = GitIgnore.forRoot(disk, folder),
): Generator<{ path: string; isFolder: boolean }> {
  const entries = disk.entriesOf(folder);
  const gitIgnore = entries.some(({ name }) => name === '.gitignore') ? above.inside(folder) : above;
  for (const entry of entries) {
    const [path, isFolder] = [join(folder, entry.name), entry.isDirectory()];
    if (entry.name === '.git' || entry.name === 'node_modules' || gitIgnore.hides(path, isFolder)) continue;
    yield { path, isFolder };
    if (isFolder && enters(path)) yield* listing(disk, path, enters, gitIgnore);
  }
}
