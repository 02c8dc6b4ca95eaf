import type { Workspace } from './workspace';

/** What a reader of a cluster may tell an analysis, and ask of it. */
export type ClusterLink = Pick<Workspace, 'setCluster' | 'applyLive' | 'applyCounterparts' | 'objects'>;
