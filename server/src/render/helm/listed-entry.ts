import { at, listAt } from '../../data';
import type { Files } from '../../model/files';
import type { Written } from '../../provenance/written';
import { documentsOf } from '../sources';

/** Where a release's entry is written in .leadline.yaml. Only those that name a chart are counted. */
export function entryOf(
  files: Files,
  { configuredIn, position = 0 }: { configuredIn?: string; position?: number },
): Written | undefined {
  return (configuredIn ? documentsOf(files, configuredIn) : [])
    .flatMap((object) => listAt(object.data, 'helm').map((_, index) => ({ object, path: ['helm', index] })))
    .filter(({ object, path }) => typeof at(object.data, ...path, 'chart') === 'string')[position];
}
