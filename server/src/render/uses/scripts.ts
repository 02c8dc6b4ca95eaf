// The files that a script, a Makefile or a page of instructions gives to `kubectl patch` or `sed`.
import { folderOf } from '../../model/uris';
import { filesAt, type Naming } from './naming';

export const SCRIPT_FILE = /^(Makefile|[Jj]ustfile|Taskfile\.ya?ml)$|\.(sh|bash|mk|md)$/;

const PATCH_FILE = /(?:--patch-file[= ]+|\s(?:-p|--patch)[= ]+["']?(?:\$\$?\(|`)(?:cat +|< *))(\S+\.(?:ya?ml|json))/g;
const SED_COMMAND = /\bsed /;
const REPLACED_WORD = /\bs([/|#,@])([A-Z_][A-Z\d_]{2,})\1/g;
const YAML_FILE = /\.ya?ml["']?$/;
/** A variable at the start of a path, which most often holds the script's folder or the repository's. */
const LEADING_VARIABLE = /^\$[^/]*\//;

/** @param top The folder of the repository. A script is run from there, or from its own. */
export function namingsOfScript(text: string, uri: string, top: string): Naming[] {
  const named = (written: string, reading: Partial<Naming>): Naming[] => {
    const path = written.replace(/["']/g, '').replace(LEADING_VARIABLE, '');
    return [folderOf(uri), top].map((folder) => ({ ...filesAt(folder, path), ...reading }));
  };
  const patches = [...text.matchAll(PATCH_FILE)].flatMap(([, written]) => named(written!, { use: 'patch' }));
  const commands = SED_COMMAND.test(text) ? text.replace(/\\\r?\n/g, ' ').split('\n') : [];
  const filled = commands
    .filter((command) => SED_COMMAND.test(command))
    .flatMap((command) => {
      const placeholders = [...command.matchAll(REPLACED_WORD)].map(([, , word]) => word!);
      const files = placeholders.length > 0 ? command.split(/[\s<|;]+/).filter((word) => YAML_FILE.test(word)) : [];
      return files.flatMap((file) => named(file, { placeholders }));
    });
  return [...patches, ...filled];
}
