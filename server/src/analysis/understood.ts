import { CONFIGURATION_FILE } from '../config/configuration-file';
import type { LeftOutReason } from '../files/left-out';
import type { Lack } from '../kubernetes/cluster/lacks';
import type { Build } from '../model/build';
import { isInside, nameOf, STDIN_NAME } from '../model/uris';
import { notUnderstoodRule } from '../engine/rules';
import type { Workspace } from './workspace';
import type { Inputs } from './inputs';
import { coverageOf, type Coverage } from './coverage';
import { unlistedReleases } from './on-demand';
import { displayPath } from './results';

export type { LeftOutReason };

/** These files were understood, and are not deployed as they stand. */
export const NOT_DEPLOYED: readonly LeftOutReason[] = ['test', 'scaffold', 'commented-out', 'abandoned'];

export interface RunCoverage extends Coverage {
  /** The files that were read, less those in `notUnderstood`. */
  fileCount: number;
  /** The named inputs in which nothing was understood, or the folders if that goes for all that they hold. */
  notUnderstood: string[];
  /** Why some objects were not compared with the cluster. */
  notCompared: Lack[];
  /** Standard input, or all the given folders, held nothing to check. */
  isEmptyHanded: boolean;
  /** The files that are past a limit or could not be read. */
  notRead: string[];
  /** What the search of the folders passed over, though it holds something to check. */
  leftOut: { reason: LeftOutReason; paths: string[] }[];
}

export function runCoverageOf(
  workspace: Workspace,
  inputs: Inputs,
  read: string[],
  builds: Build[],
  notCompared: Lack[],
): RunCoverage {
  const isUnderstood = (uri: string): boolean => {
    const { objects, text, content } = workspace.files.get(uri)!;
    const name = nameOf(uri);
    return (
      objects.length > 0 ||
      // A refusal has its own finding.
      content.refusal !== undefined ||
      name === CONFIGURATION_FILE ||
      workspace.builds.isEntryName(name) ||
      /kind"?: ["']?CustomResourceDefinition\b/.test(text) ||
      builds.some((build) => build.reads(uri)) ||
      workspace.findings(uri).some(({ rule }) => rule !== notUnderstoodRule)
    );
  };
  const shown = (uris: string[]): string[] => uris.map((uri) => displayPath(uri) || '.');
  const { folderUris, namedUris } = inputs;
  const unread = namedUris.filter((uri) => workspace.files.has(uri) && !isUnderstood(uri));
  // Leadline's own configuration is nothing that a cluster gets.
  const isFound = (uri: string): boolean =>
    nameOf(uri) !== CONFIGURATION_FILE && folderUris.some((folder) => isInside(uri, folder)) && isUnderstood(uri);
  const isAccountedFor = inputs.leftOut.some(({ reason }) => NOT_DEPLOYED.includes(reason));
  const emptyFolders = isAccountedFor || read.some(isFound) ? [] : folderUris;
  const isLeftOut = (uri: string): boolean =>
    unread.includes(uri) || (!namedUris.includes(uri) && emptyFolders.length > 0);
  const coverage = coverageOf(workspace, read, builds);
  return {
    ...coverage,
    builds: [...coverage.builds, ...unlistedReleases(workspace, read)],
    notCompared,
    fileCount: read.filter((uri) => !isLeftOut(uri)).length,
    notUnderstood: shown([...unread, ...emptyFolders]),
    isEmptyHanded: emptyFolders.length > 0 || unread.some((uri) => nameOf(uri) === STDIN_NAME),
    leftOut: inputs.leftOut.map(({ reason, uris }) => ({ reason, paths: shown(uris) })),
    notRead: shown(read.filter((uri) => workspace.files.get(uri)!.content.refusal !== undefined)),
  };
}
