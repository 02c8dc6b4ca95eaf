/**
 * Every kind of command that is printed for something stuck. A rule's fix becomes a command only if it has one of these
 * ids, and the cluster suite fails unless it runs each of them.
 */
export const COMMAND_IDS = [
  // These only read.
  'see-events',
  'see-failures',
  // Claims and volumes
  'offer-volume',
  'overstate-volume',
  'return-volume',
  'claim-volume',
  'claim-any-volume',
  'claim-without-selector',
  'claim-class',
  'claim-afresh',
  // Admission
  'create-missing',
  'respell-name',
  'drop-name',
  'comply-with-level',
  'lower-level',
  'amount-in-range',
  'claim-in-range',
  'state-amounts',
  'raise-quota',
  'retry',
  // Scheduling
  'uncordon',
  'respell-label',
  'change-label-value',
  'prefer-spread',
  'prefer-affinity',
  'request-less',
  'tolerate',
  'tolerate-control-plane',
  // Rollouts and replicas
  'fewer-replicas',
  'lower-parallelism',
  'stop-old-first',
  'replace-pending',
  'resume',
] as const;

export type CommandId = (typeof COMMAND_IDS)[number];

/** A line for a POSIX shell. Leadline only prints it. */
export interface Command {
  id: CommandId;
  /** It names each pod and claim that the command removes. */
  title: string;
  command: string;
  /** It deletes a claim or a pod, or replaces a pod that has a node. Such a command is never the first. */
  removes: boolean;
}
