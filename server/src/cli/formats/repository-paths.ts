import { relative, resolve, sep } from 'node:path';
import { STDIN_NAME } from '../../model/uris';
import type { Region, Result } from '../../analysis/results';

/** GitHub counts paths from the top of the repository, whichever folder a step runs in. */
export function withPathsFrom(top: string, results: readonly Result[]): Result[] {
  const moved = <T extends Region>(region: T): T =>
    region.file === STDIN_NAME ? region : { ...region, file: relative(top, resolve(region.file)).replaceAll(sep, '/') };
  return results.map((result) => ({
    ...moved(result),
    related: result.related.map(moved),
    fixes: result.fixes.map((fix) => ({ ...fix, edits: fix.edits?.map(moved) })),
  }));
}
