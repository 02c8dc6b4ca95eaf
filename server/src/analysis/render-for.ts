import type { Build } from '../model/build';
import { isFileUri } from '../model/uris';
import type { Workspace } from './workspace';
import { neededPeers } from './peers';

interface RenderOptions {
  /** Also renders each chart without the values file that no configuration lists. */
  withDefaults?: boolean;
  /** The fixes of the findings will be tried at once. */
  triesFixes?: boolean;
  onProgress?(done: number, total: number): void;
  /** Is given the outputs that are about to be judged. */
  beforeJudging?(ids: string[]): void;
}

/** Renders the builds that read these files, the peers that those need, and the outputs among them. Returns the first. */
export async function renderFor(
  workspace: Workspace,
  uris: readonly string[],
  { withDefaults, triesFixes = false, onProgress, beforeJudging }: RenderOptions = {},
): Promise<Build[]> {
  const { builds, renders } = workspace;
  const withIds = (ids: readonly string[]): Build[] => ids.flatMap((id) => builds.withId(id) ?? []);
  const peers = new Set<string>();
  let done = 0;
  for (;;) {
    if (uris.length > 0) await renderWriters(workspace);
    workspace.survey();
    const ids = wantFor(workspace, uris, withDefaults);
    const total = ids.length + peers.size;
    await renders.update(() => onProgress?.(++done, Math.max(done, total)), undefined, beforeJudging);
    // Any output may declare more, as that of a downloaded chart can.
    if (learn(workspace)) continue;
    const more = neededPeers(workspace, uris, withIds(ids), triesFixes).filter(({ id }) => !peers.has(id));
    if (more.length === 0) return withIds(ids);
    for (const { id } of more) peers.add(id);
    renders.wantMorePeers(more);
  }
}

/** Returns only ids, because a build that is held through the next survey keeps all that its own survey found. */
function wantFor({ builds, renders }: Workspace, uris: readonly string[], withDefaults = false): string[] {
  const wanted = builds.wantedFor(uris);
  // An output that is in sight must be current.
  renders.want(
    wanted,
    builds.peersOf(wanted).filter(({ id }) => renders.latest(id)),
  );
  if (withDefaults)
    renders.want(builds.wantedFor(wanted.flatMap(({ entry, unconfigured }) => (unconfigured ? entry : []))));
  renders.want(uris.flatMap((uri) => (isFileUri(uri) ? [] : (builds.withId(uri) ?? []))));
  return wanted.map(({ id }) => id);
}

/** Renders the charts that write Flux and Argo CD objects, level by level, so that the builds of those are known. */
export async function renderWriters(workspace: Workspace): Promise<void> {
  const { builds, renders } = workspace;
  do {
    workspace.survey();
    const { writers } = builds;
    if (writers.length === 0) return;
    renders.want([], writers);
    await renders.update(undefined, new Set(writers.map(({ id }) => id)));
  } while (learn(workspace));
}

/** Takes note of the builds that the renders declare. Returns whether there are new ones. */
export function learn(workspace: Workspace): boolean {
  const { builds, renders } = workspace;
  workspace.survey();
  return builds.learn(builds.all.flatMap(({ id }) => renders.shown(id)[0] ?? []));
}
