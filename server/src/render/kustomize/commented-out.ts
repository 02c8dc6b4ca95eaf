// The entries that a kustomization has in comments.
import { dirname, resolve } from 'node:path';
import type { Files } from '../../model/files';
import { fileUri } from '../../model/uris';
import type { Layer } from './kustomization';

const SECTION = /^(?=(?:# ?)?[a-z]\w+:[ \t]*(?:\[\])?\r?$|[a-z]\w+:)/m;
const PATCH_SECTION = /^(# ?)?patches(StrategicMerge|Json6902)?:/;
/** An entry fills its line, but for a remark. A sentence that starts with a file's name is none. */
const ENTRY = /^[ \t]*#[ \t#]*(?:- +(?:path: +)?|path: +)["']?([^\s"']+\.(?:ya?ml|json))["']?[ \t]*(?:#.*)?\r?$/gm;

export interface CommentedEntry {
  uri: string;
  /** It stands under one of the keys for patches, which may be commented out itself. */
  isPatch: boolean;
}

export function commentedEntries(files: Files, { path }: Layer): CommentedEntry[] {
  const text = files.text(fileUri(path)) ?? '';
  return (text.includes('#') ? text.split(SECTION) : []).flatMap((section) =>
    [...section.matchAll(ENTRY)].map(([, written]) => ({
      uri: fileUri(resolve(dirname(path), written!)),
      isPatch: PATCH_SECTION.test(section),
    })),
  );
}
