import type { Build } from '../model/build';
import { addToList } from '../kubernetes/label-indexes';
import { learn } from './render-for';
import type { Workspace } from './workspace';

/** A batch ends with the first cluster, chart or overlay that makes it this large. */
const BATCH_SIZE = 16;

export interface BackgroundBatch {
  ids: string[];
  /** These builds write Flux and Argo CD objects, so they are rendered before anything is judged. */
  areWriters: boolean;
  /** How many builds of the workspace wait for a render. */
  due: number;
}

/** The check of all builds in the folders, in steps between which an editor can do other work. */
export class Background {
  /** The ids of the builds for which a closed file's findings wait. */
  private readonly awaited = new Set<string>();

  constructor(private readonly workspace: Workspace) {}

  /** While `isOn`, a closed file that looks wrong starts no render of its own, but has its builds go first. */
  runsWhile(isOn: () => boolean): void {
    this.workspace.leaveToBackground = (builds) => {
      if (isOn() && builds[0]) this.awaited.add(builds[0].id);
      return isOn();
    };
  }

  /** Undefined if all is checked. Ask only while no open document is being rendered. */
  nextBatch(): BackgroundBatch | undefined {
    const { workspace, awaited } = this;
    const { builds, renders } = workspace;
    workspace.survey();
    const wanted = builds.all.filter((build) => builds.isInEffect(build) && this.readsFolders(build));
    renders.defer([...builds.writers, ...wanted, ...builds.peersOf(wanted)]);

    const isDue = ({ id }: Build): boolean => renders.deferredWork(id) === 'render';
    const due = builds.all.filter(isDue).length;
    const writers = builds.writers.filter(isDue);
    if (writers.length > 0) return { ids: writers.map(({ id }) => id), areWriters: true, due };

    // The builds of a cluster see each other, and so do the releases of a chart, so they are judged together.
    const groups = new Map<string, string[]>();
    const unfinished = builds.all.filter(({ id }) => renders.deferredWork(id));
    for (const { id, entry, delivery } of [...unfinished.filter(({ id }) => awaited.has(id)), ...unfinished])
      addToList(groups, delivery?.cluster ?? entry, id);
    const ids = new Set<string>();
    for (const group of groups.values()) if (ids.size < BATCH_SIZE) for (const id of group) ids.add(id);
    for (const id of ids) awaited.delete(id);
    return ids.size > 0 ? { ids: [...ids], areWriters: false, due } : undefined;
  }

  isDue(id: string): boolean {
    return this.workspace.renders.deferredWork(id) === 'render';
  }

  /** It stays due if it is interrupted. */
  render(id: string): Promise<void> {
    return this.workspace.renders.doDeferred(id, 'render');
  }

  /** Returns whether the outputs so far declare new builds. */
  learn(): boolean {
    return learn(this.workspace);
  }

  judge(id: string): Promise<void> {
    return this.workspace.renders.doDeferred(id, 'finish');
  }

  interrupt(): void {
    this.workspace.renders.interruptDeferred();
  }

  /** Forgets the renders that no open document has asked for since the last batch. */
  drop(): void {
    this.workspace.renders.dropDeferred();
  }

  private readsFolders(build: Build): boolean {
    const { view, files } = this.workspace;
    const isInFolders = (uri: string): boolean => files.has(uri) && view.rootOf(uri) !== undefined && build.reads(uri);
    return isInFolders(build.entry) || view.urisWithin(build.within).some(isInFolders);
  }
}
