import { RequestType0 } from 'vscode-languageserver-protocol';
import type { Outcome, Paced } from './outcome';

/** Something in a cluster that waits, and will go on waiting. Pods of one workload with one cause are one entry. */
export interface Stuck {
  kind: string;
  namespace: string;
  name: string;
  /** Such as `Pending`, `Lost`, `Paused` or `No pods`. */
  state: string;
  /** Worth knowing, though nothing waits. */
  isNote?: boolean;
  /** The Pending pods that the entry stands for. */
  pods?: string[];
  /** The workload that makes those pods. */
  workload?: { kind: string; name: string };
  /** The rule that found the cause. Without one, the cause is in the cluster's own words. */
  rule?: string;
  cause: string;
  /** Shell commands, already quoted. Each is a cure of its own, or only reads. The first removes nothing. */
  commands: { id: string; title: string; command: string; removes: boolean }[];
  /** Where the workspace declares it. The line counts from 1. */
  source?: { uri: string; line: number };
}

export interface StuckList {
  stuck: Stuck[];
  /** What could not be read, as sentences. */
  unknown: string[];
  /** For the editor: the plurals of the kinds that could not be read. */
  unread?: string[];
}

export const GetStuck = new RequestType0<Outcome<StuckList & Paced>, void>('leadline/cluster/stuck');
