import { relative, sep } from 'node:path';
import { listed } from '../../../model/wording';

/** The first few, as they are called from their folder. */
export function fileNames(paths: readonly string[], folder: string): string {
  return listed(
    paths.map((path) => relative(folder, path).replaceAll(sep, '/')),
    3,
  );
}
