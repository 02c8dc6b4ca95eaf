import { join } from 'node:path';
import { entriesOf } from './folders';
import { GitIgnore } from './gitignore';

/** What git has under a folder, each folder before what it holds. Like git, it does not enter linked folders. */
export function* listing(
  folder: string,
  enters: (path: string) => boolean,
  above = GitIgnore.forRoot(folder),
): Generator<{ path: string; isFolder: boolean }> {
  const entries = entriesOf(folder);
  const gitIgnore = entries.some(({ name }) => name === '.gitignore') ? above.inside(folder) : above;
  for (const entry of entries) {
    const [path, isFolder] = [join(folder, entry.name), entry.isDirectory()];
    if (entry.name === '.git' || entry.name === 'node_modules' || gitIgnore.hides(path, isFolder)) continue;
    yield { path, isFolder };
    if (isFolder && enters(path)) yield* listing(path, enters, gitIgnore);
  }
}
