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
  workspace.survey();
  const wanted = builds.wantedFor(uris);
  const peers = builds.peersOf(wanted);
  renders.want(wanted, peers);
  if (withDefaults)
    renders.want(builds.wantedFor(wanted.flatMap(({ entry, unconfigured }) => (unconfigured ? entry : []))));
  renders.want(uris.flatMap((uri) => (isFileUri(uri) ? [] : (builds.withId(uri) ?? []))));
  let done = 0;
  await renders.update(() => onProgress?.(++done, wanted.length + peers.length));
  return wanted;
}
