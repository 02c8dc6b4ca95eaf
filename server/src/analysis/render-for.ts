import type { Build } from '../model/build';
import { isFileUri } from '../model/uris';
import type { Workspace } from './workspace';

interface RenderOptions {
  /** Also renders each chart without the values file that no configuration lists. */
  withDefaults?: boolean;
  onProgress?(done: number, total: number): void;
}

/** Renders the builds that read these files, their peers, and the outputs among them. Returns the first. */
export async function renderFor(
  workspace: Workspace,
  uris: readonly string[],
  { withDefaults, onProgress }: RenderOptions = {},
): Promise<Build[]> {
  const { builds, renders } = workspace;
  let done = 0;
  for (;;) {
    if (uris.length > 0) await renderWriters(workspace);
    workspace.survey();
    const { ids, total } = wantFor(workspace, uris, withDefaults);
    await renders.update(() => onProgress?.(++done, Math.max(done, total)));
    // Any output may declare more, as that of a downloaded chart can.
    if (!learn(workspace)) return ids.flatMap((id) => builds.withId(id) ?? []);
  }
}

/** Returns only ids, because a build that is held through the next survey keeps all that its own survey found. */
function wantFor(
  { builds, renders }: Workspace,
  uris: readonly string[],
  withDefaults = false,
): { ids: string[]; total: number } {
  const wanted = builds.wantedFor(uris);
  const peers = builds.peersOf(wanted);
  renders.want(wanted, peers);
  if (withDefaults)
    renders.want(builds.wantedFor(wanted.flatMap(({ entry, unconfigured }) => (unconfigured ? entry : []))));
  renders.want(uris.flatMap((uri) => (isFileUri(uri) ? [] : (builds.withId(uri) ?? []))));
  return { ids: wanted.map(({ id }) => id), total: wanted.length + peers.length };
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
