import type { Workspace } from './workspace';

/** What a reader of a cluster may tell an analysis, and ask of it. */
export type ClusterLink = Pick<Workspace, 'setCluster' | 'applyLive' | 'applyCounterparts' | 'objects' | 'listen'> & {
  /** The live objects that are judged for a view of the cluster, and that no file sees. */
  readonly browsed: Pick<Workspace['browsed'], 'apply' | 'takeJudged' | 'clear'>;
};
