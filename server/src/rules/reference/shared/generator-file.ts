// Where a piece of a generated ConfigMap's text is written.
import { dirname, resolve } from 'node:path';
import type { Files } from '../../../model/files';
import { fileUri, pathOf } from '../../../model/uris';
import { traced } from '../../../provenance/traced';
import { textOf, type Written } from '../../../provenance/written';
import { nodesIn } from '../../../render/gitops/fields';
import { documentsOf } from '../../../render/sources';

/** The first string with this text in the YAML file that an entry of a `configMapGenerator` names. */
export function inGeneratorFile(files: Files, entry: Written, text: string): Written | undefined {
  if (entry.path[0] !== 'configMapGenerator' || entry.path[2] !== 'files') return undefined;
  const name = textOf(entry).replace(/^[^=]*=/, '');
  if (!/\.ya?ml$/.test(name)) return undefined;
  return documentsOf(files, fileUri(resolve(dirname(pathOf(entry.object.origin.uri)), name)))
    .flatMap((object) => [...nodesIn(traced({ object, path: [] }))])
    .find(({ content }) => typeof content === 'string' && content.includes(text))?.from;
}
