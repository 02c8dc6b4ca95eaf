// The files that a Terraform module writes into a kustomization as patches.
import { folderOf } from '../../model/uris';
import { filesAt, type Naming } from './naming';

export const TERRAFORM_FILE = /\.tf$/;

const PATCHES = /^[ \t]*"?(?:patchesStrategicMerge|patches)"? *[=:] *\w*(?=[[(])/gm;
const READ_FILE = /\b(?:template)?file\(\s*"(?:\$\{path\.module\}\/)?([^"$]+)"/g;

export function namingsOfTerraform(text: string, uri: string): Naming[] {
  return [...text.matchAll(PATCHES)]
    .flatMap((match) => [...inBrackets(text, match.index + match[0].length).matchAll(READ_FILE)])
    .map(([, path]): Naming => ({ ...filesAt(folderOf(uri), path!), use: 'patch' }));
}

/** From an opening bracket to the one that closes it. */
function inBrackets(text: string, start: number): string {
  let depth = 0;
  for (let end = start; end < text.length; end++) {
    if ('(['.includes(text[end]!)) depth++;
    else if (')]'.includes(text[end]!) && --depth === 0) return text.slice(start, end);
  }
  return '';
}
