import { readFileSync, realpathSync } from 'node:fs';
import { counted } from '../model/wording';
import { load } from '../files/disk';
import { fixAll, type Fixed } from './fix-all';
import { withTrials, type TrialOptions } from './trials';
import { pathOf } from '../model/uris';
import { replaceFile } from './replace-file';
import { displayPath } from './results';
import type { Observer } from './observer';
import type { Workspace } from './workspace';
import { encode } from '../files/read-file';

/** Writes the safe fixes. */
export async function fixFiles(
  workspace: Workspace,
  uris: readonly string[],
  options: TrialOptions,
  observer: Observer,
): Promise<void> {
  const fixed = new Map<string, Fixed>();
  await withTrials(workspace, options, async (trials) => {
    const hasSafeFix = (uri: string): boolean =>
      workspace.findings(uri).some(({ fixes }) => fixes.some(({ safe }) => safe));
    // A repair can let an overlay build, and so show faults in its other files.
    const mayGetOne = (uri: string): boolean => trials.reading([uri]).length > 0;
    const fixable = uris.filter(hasSafeFix);
    const rest = fixable.some(mayGetOne) ? uris.filter(mayGetOne) : [];
    for (const uri of new Set([...fixable, ...rest])) fixed.set(uri, await fixAll(trials, uri));
  });

  const written = new Set<string>();
  for (const [uri, result] of fixed) {
    if (result.applied === 0) continue;
    try {
      if (!workspace.view.boundary.mayWrite(pathOf(uri)))
        throw new Error('a symbolic link points outside the repository');
      // One file may have several names.
      const path = realpathSync(pathOf(uri));
      if (!written.has(path)) write(workspace, uri, result, observer);
      written.add(path);
      load(workspace.view, pathOf(uri));
    } catch (error) {
      observer.fail(`${displayPath(uri)} was not fixed: ${(error as Error).message}.`);
    }
  }
}

function write(workspace: Workspace, uri: string, { text, applied }: Fixed, observer: Observer): void {
  const path = pathOf(uri);
  const before = workspace.view.state(uri).disk!;
  // Bytes that are not valid text were read as U+FFFD, and writing that back would lose them.
  if (!readFileSync(path).equals(encode(before.text, before.encoding)))
    throw new Error('it has changed, or is not valid UTF-8 or UTF-16');
  replaceFile(path, encode(text, before.encoding));
  observer.note(`applied ${counted(applied, 'fix', 'fixes')} to ${displayPath(uri)}`);
}
