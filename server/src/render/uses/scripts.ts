// The files that a script, a Makefile or a page of instructions gives to `kubectl patch`.
import { folderOf } from '../../model/uris';
import { filesAt, type Naming } from './naming';

export const SCRIPT_FILE = /^(Makefile|[Jj]ustfile|Taskfile\.ya?ml)$|\.(sh|bash|mk|md)$/;

const PATCH_FILE = /(?:--patch-file[= ]+|\s(?:-p|--patch)[= ]+["']?(?:\$\$?\(|`)(?:cat +|< *))(\S+\.(?:ya?ml|json))/g;
/** A variable at the start of a path, which most often holds the script's folder or the repository's. */
const LEADING_VARIABLE = /^\$[^/]*\//;

/** @param top The folder of the repository. A script is run from there, or from its own. */
export function namingsOfScript(text: string, uri: string, top: string): Naming[] {
  return [...text.matchAll(PATCH_FILE)].flatMap(([, written]) => {
    const path = written!.replace(/["']/g, '').replace(LEADING_VARIABLE, '');
    return [folderOf(uri), top].map((folder): Naming => ({ ...filesAt(folder, path), use: 'patch' }));
  });
}
