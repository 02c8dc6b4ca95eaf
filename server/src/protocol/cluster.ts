import { NotificationType, RequestType, RequestType0 } from 'vscode-languageserver-protocol';
import type { Outcome } from './outcome';

/** A kubeconfig context (the current one if none is named), or a saved `kubectl get` dump. */
export type ClusterSource = { kubeconfig?: string; context?: string } | { snapshot: string };

export interface ClusterProblem {
  reason:
    'no-kubeconfig' | 'bad-kubeconfig' | 'unreachable' | 'unauthorized' | 'forbidden' | 'bad-snapshot' | 'untrusted';
  explanation: string;
  nextStep: string;
  /** Set if the dump holds no objects of the kind that was asked for. */
  notInDump?: { dump: string; plural: string };
}

export interface ClusterState {
  /** `stale`: the connection is lost, and the nodes are the last that were seen. */
  phase: 'closed' | 'connecting' | 'ready' | 'stale' | 'failed';
  /** The context's name, or the dump's file name. */
  label?: string;
  isSnapshot?: boolean;
  problem?: ClusterProblem;
  /** When the data was last known to be right, in milliseconds since 1970. For a dump, when it was saved. */
  asOf?: number;
  serverVersion?: string;
  /** What the role or the dump does not let Leadline read, as sentences. */
  unknown?: string[];
  /** Why some of the files' objects are not compared with the cluster's, as sentences. */
  notCompared?: string[];
  /** Set while cluster checks are on. They read more than nodes, so they can be stale while the nodes are not. */
  checks?: ChecksState;
}

export interface ChecksState {
  phase: 'loading' | 'ready' | 'stale';
  /** When the oldest of the stale data was last known to be right. Unset if it never came. */
  staleSince?: number;
  problem?: ClusterProblem;
}

export type ClusterDocument = { node: string } | { config: 'kube-proxy' | 'kubelet' | 'coredns' };

export const OpenCluster = new RequestType<ClusterSource, void, void>('leadline/cluster/open');
export const RefreshCluster = new RequestType0<void, void>('leadline/cluster/refresh');
export const CloseCluster = new RequestType0<void, void>('leadline/cluster/close');
export const ClusterStateChanged = new NotificationType<ClusterState>('leadline/cluster/state');

/** Reads the kubeconfig without connecting. */
export const ListContexts = new RequestType<
  { kubeconfig?: string },
  Outcome<{ contexts: string[]; current?: string }>,
  void
>('leadline/cluster/contexts');

export const GetClusterDocument = new RequestType<ClusterDocument, Outcome<{ yaml: string }>, void>(
  'leadline/cluster/document',
);

/** Whether the open cluster's objects join the checks of files. Opening another source turns it off. */
export const SetClusterChecks = new RequestType<{ enabled: boolean }, void, void>('leadline/cluster/checks');

/** The URI scheme of a cluster's read-only documents. The client opens them like files, and they get diagnostics. */
export const CLUSTER_SCHEME = 'leadline-cluster';
