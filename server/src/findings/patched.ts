import { listAt } from '../data';
import type { Build } from '../model/build';
import type { Files } from '../model/files';
import { nameOf } from '../model/uris';
import { KUSTOMIZATION_FILES } from '../render/kustomize/kustomization';
import { documentsOf } from '../render/sources';

const NAMING_FIELDS = 'patches patchesStrategicMerge patchesJson6902 replacements vars transformers components'.split(
  ' ',
);

/** Whether it has anything that addresses fields by their path, and so may depend on how one is written. */
export function hasPatches({ sources }: Build, files: Files): boolean {
  return sources
    .filter((uri) => KUSTOMIZATION_FILES.includes(nameOf(uri)))
    .flatMap((uri) => documentsOf(files, uri))
    .some(({ data }) => NAMING_FIELDS.some((key) => listAt(data, key).length > 0));
}
