// Manifests that a controller passes over for the ending of their names.
import { basename, extname, relative, sep } from 'node:path';
import type { SourceFault } from '../../model/build';
import type { Files } from '../../model/files';
import { fileUri } from '../../model/uris';
import skippedFile from '../../rules/gitops/skipped-file';
import { listed } from '../../model/wording';
import type { Written } from '../../provenance/written';
import { faultAt } from './fields';

/** No ending, JSON, or a slip of YAML's. Any other, such as `.disabled` or `.tmpl`, is taken to be meant. */
const UNMEANT = /^(|\.|\.json|\.(y[aml]{2,4}|aml) *)$/i;

/** Of a file that the controller does not take. */
export function isSkippedManifest(files: Files, path: string): boolean {
  if (!UNMEANT.test(extname(path)) || /^(\.|readme)/i.test(basename(path))) return false;
  const text = files.text(fileUri(path)) ?? '';
  const hasKey = (key: string): boolean => new RegExp(`^(${key}|\\{? {0,4}"${key}"):`, 'm').test(text);
  // A script may hold a manifest too.
  return !text.startsWith('#!') && ['apiVersion', 'kind', 'metadata'].every(hasKey);
}

/** @param takes What the controller does take, as the start of a sentence. */
export function skippedFaults(paths: readonly string[], folder: string, field: Written, takes: string): SourceFault[] {
  if (paths.length === 0) return [];
  const names = paths.map((path) => relative(folder, path).replaceAll(sep, '/'));
  return [faultAt(skippedFile, field, { message: `${takes}, so it does not apply ${listed(names, 3)}.` })];
}
