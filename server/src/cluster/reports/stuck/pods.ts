import { at, listAt, select, stringAt } from '../../../data';
import { addToList } from '../../../kubernetes/label-indexes';
import { Layout } from '../../../kubernetes/scheduling/layout';
import { refusalOf } from '../../../kubernetes/scheduling/refusal';
import type { Command } from '../../../model/command';
import type { KubeObject } from '../../../model/object';
import type { Stuck } from '../../../protocol';
import { runningPod } from '../../../predictions/admission/own-pods';
import { workloadOf } from '../../../predictions/admission/workload';
import { harmlessFirst } from '../../../commands/kubectl';
import { fleetIn, isPredictable, newPod } from '../../../predictions/schedule/prospect';
import { nearMiss } from '../../../predictions/schedule/shortfall';
import { quote } from '../../../model/wording';
import { identityOf, type Inquiry } from './inquiry';
import { remedyFor } from './unplaced';

type Finding = Pick<Stuck, 'rule' | 'cause'> & { cures?: Command[] };

const STARTING = /^(ContainerCreating|PodInitializing)$/;
/** A scheduler looks at a new pod well within this time. */
const PATIENCE_MS = 60_000;

/** It has a node, and its kubelet cannot start it. */
function unstarted(pod: KubeObject, inquiry: Inquiry): Finding | undefined {
  const waiting = ['initContainerStatuses', 'containerStatuses']
    .flatMap((key) => select(pod.data, `status.${key}.*.state.waiting`))
    .find(({ value }) => !STARTING.test(stringAt(value, 'reason') ?? ''))?.value;
  const warning = inquiry.warningOn(pod);
  const said = waiting
    ? [at(waiting, 'reason'), at(waiting, 'message')].filter(Boolean).join(': ')
    : warning?.match(/^0\/\d+ nodes/)
      ? undefined
      : warning;
  return said ? { cause: `Its node cannot start it: "${said}"` } : undefined;
}

function unscheduled(pod: KubeObject, inquiry: Inquiry): Finding | undefined {
  const { context } = inquiry;
  const { spec, created } = runningPod(pod);
  const gates = listAt(spec, 'schedulingGates').map((gate) => quote(at(gate, 'name')));
  if (gates.length > 0)
    return { cause: `The scheduler ignores it until a controller removes the gate ${gates.join(', ')}.` };
  const [fleet, workload] = [fleetIn(context.scope), workloadOf(pod, context.scope)];
  const refusal =
    fleet &&
    workload &&
    isPredictable(workload) &&
    refusalOf(newPod(workload, fleet, context), new Layout(fleet, context.version));
  if (refusal) {
    const { advice, cures } = remedyFor(pod, refusal, inquiry);
    const cause = `No node fits it: "${refusal.sentence}"${nearMiss(refusal)}${advice ? ` ${advice}` : ''}`;
    return { rule: 'schedule/no-node', cause, cures };
  }
  const condition = listAt(pod.data, 'status', 'conditions').find((each) => at(each, 'type') === 'PodScheduled');
  const said = stringAt(condition, 'message');
  if (said) return { cause: `The scheduler says: "${said}"` };
  const scheduler = quote(spec.schedulerName || 'default-scheduler');
  return Date.now() - created > PATIENCE_MS
    ? { cause: `The scheduler ${scheduler} has not looked at it. Check that it runs.` }
    : undefined;
}

export function stuckPods(inquiry: Inquiry): Stuck[] {
  const groups = new Map<string, KubeObject[]>();
  for (const object of inquiry.all('Pod')) {
    const { phase, terminating, namespace, controller, name, node, spec } = runningPod(object);
    if (phase !== 'Pending' || terminating) continue;
    // Unscheduled replicas with the same claims have the same cause.
    const claims = select(spec, 'volumes.*.persistentVolumeClaim.claimName').map(({ value }) => value);
    const particular = node ? unstarted(object, inquiry)?.cause : controller?.kind === 'DaemonSet' ? name : claims;
    if (particular !== undefined)
      addToList(groups, JSON.stringify([namespace, controller ?? name, particular]), object);
  }
  return [...groups.values()].flatMap((pods) => {
    const pod = pods[0]!;
    const { node, workload, controller } = runningPod(pod);
    const finding = node ? unstarted(pod, inquiry) : unscheduled(pod, inquiry);
    if (!finding) return [];
    const { cures = [], ...said } = finding;
    return {
      ...identityOf(pod),
      state: 'Pending',
      pods: pods.map(({ name }) => name!),
      ...(controller && { workload }),
      ...said,
      commands: harmlessFirst(cures, inquiry.kubectl.events(pod)),
    };
  });
}
