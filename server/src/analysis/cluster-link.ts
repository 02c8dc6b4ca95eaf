import { stringAt, type ValueMap } from '../data';
import type { JudgedObject, LiveChanges } from '../engine/live';
import type { Report, Severity } from '../model/rule';
import type { ClusterFacts } from '../model/scope';
import { isCompared } from '../predictions/api/updates';
import type { Workspace, WorkspaceEvent } from './workspace';

/** An object of a file or of a render, as far as it decides what is read from a cluster. */
export interface ObjectName {
  /** With its group, unless that is one of Kubernetes' own. */
  kind: string;
  name?: string;
  namespace?: string;
  /** As they are written. */
  type: { apiVersion?: string; kind?: string };
  /** It would be applied over the live object of its name. */
  isCompared: boolean;
}

export interface LiveFindings {
  object: { name?: string; data: ValueMap };
  findings: { rule: string; severity: Severity; report: Pick<Report, 'message' | 'brief' | 'path' | 'commands'> }[];
}

/** What a reader of a cluster may tell an analysis, and ask of it. */
export interface ClusterLink {
  setCluster(cluster: ClusterFacts | undefined): void;
  applyLive(changes: LiveChanges): void;
  /** The whole live objects that files would be applied over. */
  applyCounterparts(changes: LiveChanges): void;
  objects(): ObjectName[];
  /** Listeners are called in the middle of a change, so they should only take note of it. */
  listen(listener: (event: WorkspaceEvent) => void): void;
  /** The live objects that are judged for a view of the cluster, and that no file sees. */
  readonly browsed: {
    apply(changes: LiveChanges): void;
    /** Those that are new, or whose findings may have changed, since the last call. */
    takeJudged(): LiveFindings[];
    clear(): void;
  };
}

function liveFindings({ object: { name, data }, findings }: JudgedObject): LiveFindings {
  return {
    object: { name, data },
    findings: findings.map(({ rule, severity, report: { message, brief, path, commands } }) => ({
      rule,
      severity,
      report: { message, brief, path, commands },
    })),
  };
}

export function clusterLinkTo(workspace: Workspace): ClusterLink {
  const { browsed } = workspace;
  return {
    setCluster: (cluster) => workspace.setCluster(cluster),
    applyLive: (changes) => workspace.applyLive(changes),
    applyCounterparts: (changes) => workspace.applyCounterparts(changes),
    objects: () =>
      workspace.objects().map((object) => {
        const { kind, name, namespace, data } = object;
        const type = { apiVersion: stringAt(data, 'apiVersion'), kind: stringAt(data, 'kind') };
        return { kind, name, namespace, type, isCompared: isCompared(object) };
      }),
    listen: (listener) => workspace.listen(listener),
    browsed: {
      apply: (changes) => browsed.apply(changes),
      takeJudged: () => browsed.takeJudged().map(liveFindings),
      clear: () => browsed.clear(),
    },
  };
}
