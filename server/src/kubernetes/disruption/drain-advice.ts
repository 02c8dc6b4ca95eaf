/** What a drain preview can advise. The texts name no object, so that each is said once however many rows need it. */
export const ADVICE = {
  'add-replica': 'Run a second replica on another node.',
  spread: 'Spread the replicas over nodes with a topologySpreadConstraint.',
  'add-budget': 'Add a PodDisruptionBudget with maxUnavailable: 1.',
  'widen-daemon-set': 'Let the DaemonSet run on a second node: see its nodeSelector, affinity and tolerations.',
  'add-control-plane': 'Run the control plane on three nodes, or plan for its downtime.',
  'move-backend': 'Give the Service a ready pod on another node first, by a failover for example.',
  repair:
    'Get the other pods ready first. kubectl describe says why a pod is Pending or failing, or why the workload lacks one.',
  'one-budget': 'Leave each pod under one budget: delete the others, or narrow their selectors.',
  'await-controller': 'Wait for the budget to be processed, or check kube-controller-manager.',
  'whole-number': 'Give the budget only minAvailable, as a whole number below the number of ready pods.',
  'allow-unready': 'Set unhealthyPodEvictionPolicy: AlwaysAllow on the budget.',
  'allow-one': "Replace the budget's limit with maxUnavailable: 1.",
  'exceed-minimum': "Run more ready pods than the budget's minAvailable, or lower it below their number.",
  'free-budget':
    'Give the pods that do not come back a place to run first, or let the budget allow more evictions during the drain.',
  'make-room': 'Add a node that the pod can run on first, or free room on one that stays.',
  unpin: 'Let the pod run on a node that stays: see its nodeName, nodeSelector and affinity.',
  'move-data': 'Copy the data to a volume that another node can reach, or plan for downtime until the node is back.',
  force: 'Drain with --force, and recreate the pod yourself. A Deployment or a Job would do that for you.',
  admit: 'Before the drain, make the workload meet the rules of its namespace, or relax those rules.',
  'delete-data': 'Drain with --delete-emptydir-data. Keep data that matters in a claim.',
} as const;

export type Advice = keyof typeof ADVICE;

/** One fact about a pod or an application, as a short sentence, and what to do about it. */
export interface Remark {
  /** The same for remarks that say the same, as in `unready:web`. */
  id: string;
  fact: string;
  advice: Advice[];
}

export function asReason(remarks: readonly Omit<Remark, 'id'>[]): string {
  const advice = new Set(remarks.flatMap((remark) => remark.advice));
  return [...remarks.map(({ fact }) => fact), ...[...advice].map((id) => ADVICE[id])].join(' ');
}
