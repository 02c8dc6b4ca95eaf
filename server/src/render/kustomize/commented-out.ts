// The entries that a kustomization has in comments.
import { dirname, resolve } from 'node:path';
import type { Files } from '../../model/files';
import { fileUri, folderOf, isInside } from '../../model/uris';
import { kustomizationIn, type Layer } from './kustomization';

const SECTION = /^(?=(?:# ?)?[a-z]\w+:[ \t]*(?:\[\])?\r?$|[a-z]\w+:)/m;
const PATCH_SECTION = /^(# ?)?patches(StrategicMerge|Json6902)?:/;
/** An entry fills its line, but for a remark. A sentence that starts with a file's name is none. */
const ENTRY = /^[ \t]*#[ \t#]*(?:- +(?:path: +)?|path: +)["']?([^\s"']+\.(?:ya?ml|json))["']?[ \t]*(?:#.*)?\r?$/gm;
const FOLDER_SECTION = /^(# ?)?(resources|bases|components):/;
const FOLDER_ENTRY = /^[ \t]*#[ \t#]*- +["']?([^\s"']+)["']?[ \t]*(?:#.*)?\r?$/gm;

export interface CommentedEntry {
  uri: string;
  /** It stands under one of the keys for patches, which may be commented out itself. */
  isPatch: boolean;
}

function sectionsOf(files: Files, path: string): string[] {
  const text = files.text(fileUri(path)) ?? '';
  return text.includes('#') ? text.split(SECTION) : [];
}

export function commentedEntries(files: Files, { path }: Layer): CommentedEntry[] {
  return sectionsOf(files, path).flatMap((section) =>
    [...section.matchAll(ENTRY)].map(([, written]) => ({
      uri: fileUri(resolve(dirname(path), written!)),
      isPatch: PATCH_SECTION.test(section),
    })),
  );
}

/** The kustomizations of the folders that one has commented out. */
function commentedBases(files: Files, { path }: Layer): string[] {
  return sectionsOf(files, path)
    .filter((section) => FOLDER_SECTION.test(section))
    .flatMap((section) => [...section.matchAll(FOLDER_ENTRY)])
    .map(([, written]) => resolve(dirname(path), written!))
    .filter((folder) => !isInside(fileUri(path), fileUri(folder)))
    .flatMap((folder) => kustomizationIn(files, folder) ?? []);
}

/**
 * Whether a file is one that only a commented-out folder would deploy.
 * @param openOrNamed A folder with one of these is asked for.
 */
export function inCommentedFolders(
  files: Files,
  layers: ReadonlyMap<string, Layer>,
  openOrNamed: readonly string[],
): (uri: string) => boolean {
  const folderOfBase = (path: string): string => folderOf(fileUri(path));
  const all = [...layers.values()];
  let bases = [...new Set(all.flatMap((layer) => commentedBases(files, layer)))].filter(
    (base) => !openOrNamed.some((uri) => isInside(uri, folderOfBase(base))),
  );
  while (bases.length > 0) {
    const folders = bases.map(folderOfBase);
    const isCommented = (uri: string): boolean => folders.some((folder) => isInside(uri, folder));
    const [commented, used] = [all.filter(({ path }) => isCommented(fileUri(path))), new Set(layers.keys())];
    for (const { path } of commented) used.delete(path);
    for (const path of used) for (const base of layers.get(path)!.bases) used.add(base);
    if (!bases.some((base) => used.has(base))) {
      const listed = new Set([...used].flatMap((path) => layers.get(path)!.files));
      const unlisted = commented.flatMap((layer) => layer.files).filter((path) => !listed.has(path));
      const uris = new Set(unlisted.map(fileUri).filter(isCommented));
      return (uri) => uris.has(uri);
    }
    // Another kustomization lists some of them, and what those list is used in turn.
    bases = bases.filter((base) => !used.has(base));
  }
  return () => false;
}
