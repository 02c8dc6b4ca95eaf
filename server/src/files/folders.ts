import { existsSync, readdirSync, statSync, type Dirent } from 'node:fs';

export const isFolderAt = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Sorted by name. None if the folder cannot be read. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}
