// What to do about a pod that no node takes.
import { at } from '../../../data';
import type { FitError } from '../../../kubernetes/scheduling/refusal';
import type { Command } from '../../../model/command';
import type { KubeObject } from '../../../model/object';
import { runningPod } from '../../../predictions/admission/own-pods';
import { workloadOf, type Workload } from '../../../predictions/admission/workload';
import { counted, quote } from '../../../model/wording';
import { set } from '../../../syntax/edit';
import type { Inquiry } from './inquiry';
import { commandFor, curesIn, operatorOf, type Cure } from './workload-cures';

export interface Remedy {
  /** A sentence for the cause. */
  advice?: string;
  cures: Command[];
}

function nextStep({ decisive: { path }, closest }: FitError, owner: KubeObject | undefined): string | undefined {
  // It waits for a claim, which the cause names.
  if (closest.length === 0) return undefined;
  const maker = owner && (operatorOf(owner) ?? owner);
  const where = maker ? `the ${maker.kind} ${quote(maker.name)}` : 'what makes the pod';
  if (path.at(-2) === 'requests')
    return `Add a node with room for it, make room on one, or request less ${path.at(-1)} in ${where}.`;
  if (path.length === 0) return 'Add a node, or move other pods away from that one.';
  if (path[0] === 'tolerations')
    return `Find out why that node is cordoned or tainted, or add a toleration in ${where}.`;
  const field = String(path[path[0] === 'affinity' ? 1 : 0]);
  return `Add a node that suits it, or change the pod's ${field} in ${where}.`;
}

/** The rule lets a Job's pods take turns, so it has no fix for one that waits for its turn. */
function turnsOf({ object, own }: Workload): { advice: string; cure: Cure } | undefined {
  const placed = own.filter(({ node }) => node !== undefined).length;
  if (object.kind !== 'Job' || placed === 0 || placed >= Number(at(object.data, 'spec', 'parallelism')))
    return undefined;
  return {
    advice: 'It can start when another pod of its Job ends. If they must run together, add a node or ask for less.',
    cure: {
      id: 'lower-parallelism',
      title: `Run ${counted(placed, 'pod')} at a time`,
      edits: [set(['spec', 'parallelism'], placed)],
    },
  };
}

/** The rule is asked about the workload, because that is what a cure must change. */
export function remedyFor(pod: KubeObject, refusal: FitError, inquiry: Inquiry): Remedy {
  const { workload: maker, namespace, controller } = runningPod(pod);
  const owner = controller
    ? inquiry.all(maker.kind).find((each) => each.name === maker.name && each.namespace === namespace)
    : pod;
  const workload = owner && workloadOf(owner, inquiry.context.scope);
  if (!workload) return { advice: nextStep(refusal, owner), cures: [] };
  const found = inquiry.judge(owner, /^schedule\//);
  const turns = found.length === 0 ? turnsOf(workload) : undefined;
  // The template has been mended, and the StatefulSet still waits for the pod that it made before.
  const isOutdated = found.length === 0 && owner.kind === 'StatefulSet' && workload.rollsOut;
  const offered: Cure[] = isOutdated
    ? [{ id: 'replace-pending', title: 'Recreate the pod from the current template' }]
    : [...found.flatMap(({ report }) => curesIn(report)), ...(turns ? [turns.cure] : [])];
  const cures = offered.flatMap((cure) => commandFor(workload, cure, inquiry.kubectl));
  return { advice: turns?.advice ?? (cures.length === 0 ? nextStep(refusal, owner) : undefined), cures };
}
