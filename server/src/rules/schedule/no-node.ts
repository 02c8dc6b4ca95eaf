import { at, stringAt } from '../../data';
import type { Fleet } from '../../kubernetes/scheduling/fleet';
import { Layout } from '../../kubernetes/scheduling/layout';
import { refusalOf, type FitError } from '../../kubernetes/scheduling/refusal';
import { defineMessages } from '../../model/message';
import { defineRule, type Context, type Fix, type Report } from '../../model/rule';
import { fewerReplicas } from '../../commands/fewer-replicas';
import { nodeAutoscalerIn } from '../../predictions/schedule/autoscaler';
import { stalledRollout, waitsForSurge } from '../../predictions/admission/surge';
import { WORKLOAD_KINDS, workloadOf, type Workload } from '../../predictions/admission/workload';
import { counted, listed, quote } from '../../model/wording';
import { contradictionIn } from './shared/contradictions';
import { curesFor } from './shared/cures';
import { fieldOf, fleetIn, isPredictable, newPod, SCHEDULE_NEEDS } from '../../predictions/schedule/prospect';
import {
  daemonShortfall,
  nearMiss,
  shortfallOf,
  shrinkingBeside,
  type Shortfall,
} from '../../predictions/schedule/shortfall';
import { uncordoning } from './shared/uncordon';

const say = defineMessages({
  unknownNode: '{cluster} has no node {node}, so the pod stays Pending until it is deleted.',
  noPlace: '{lead} in {cluster}: "{refusal}"{nearMiss}{hope}',
});

export default defineRule({
  id: 'schedule/no-node',
  severity: 'warning',
  summary: "No node of the cluster fits some of a workload's pods, so they stay Pending.",
  explanation: `
With cluster checks, the replicas are placed by a model of the scheduler's filters, and the message quotes what the scheduler
will say. It is a warning only if no order of placement works, and an info where an autoscaler or preemption may make room.

A workload that is live replaces its own pods. A rolling update of up to three replicas starts a new pod before it stops an
old one, so it needs room for one more. Hover over the workload's \`kind\` to see each node against each constraint.`,
  kinds: WORKLOAD_KINDS,
  reads: 'scope',
  live: SCHEDULE_NEEDS,
  *check(object, context) {
    const fleet = fleetIn(context.scope);
    const workload = fleet && workloadOf(object, context.scope);
    if (!workload || !isPredictable(workload)) return;
    const report = workload.spec.nodeName
      ? checkNamedNode(workload, fleet, context)
      : (checkReplicas(workload, fleet, context) ?? checkRollout(workload, fleet, context));
    if (report && (object.origin.type === 'live' || !contradictionIn(workload, context))) yield report;
  },
});

function checkNamedNode({ spec, specPath, replicas }: Workload, fleet: Fleet, { scope }: Context): Report | undefined {
  const name = stringAt(spec, 'nodeName')!;
  if (fleet.byName.has(name) || replicas === 0) return undefined;
  const said = say.unknownNode({ cluster: scope.cluster()!.context, node: quote(name) });
  return { path: [...specPath, 'nodeName'], ...said };
}

/** What may yet make room, as a sentence. `fitsWithout` says whether it would if those pods were gone. */
function rescue(
  { spec, own }: Workload,
  refusal: FitError,
  fleet: Fleet,
  { scope }: Context,
  fitsWithout: (gone: Fleet['pods']) => boolean,
): string | undefined {
  const lower = fleet.pods.filter(
    (pod) => Number(pod.spec.priority ?? 0) < Number(spec.priority) && !own.includes(pod),
  );
  if (spec.preemptionPolicy !== 'Never' && lower.length > 0 && fitsWithout(lower))
    return 'The scheduler can make room by evicting pods of lower priority.';
  if (refusal.isPinned) return undefined;
  const autoscaler = nodeAutoscalerIn(fleet, scope);
  return autoscaler && `It may get a new node from ${autoscaler}.`;
}

function leadOf({ replicas }: Workload, { placed, nodes }: Shortfall): string {
  if (nodes) return `Its ${nodes.length > 1 ? 'pods stay' : 'pod stays'} Pending on ${listed(nodes)}`;
  if (placed === 0) return replicas === 1 ? 'Its pod stays Pending' : `All ${replicas} of its pods stay Pending`;
  return `Only ${placed} of its ${counted(replicas, 'pod')} can run, and the rest stay Pending`;
}

function checkReplicas(workload: Workload, fleet: Fleet, context: Context): Report | undefined {
  const { object, replicas } = workload;
  const shortfall = shortfallOf(workload, { fleet }, context);
  if (!shortfall) return undefined;
  const fitsWithout = (gone: Fleet['pods']): boolean => !shortfallOf(workload, { fleet, gone }, context);
  const shrinking = shrinkingBeside(workload, context);
  if (shrinking.length > 0 && fitsWithout(shrinking)) return undefined;

  const { placed, refusal } = shortfall;
  const hope = rescue(workload, refusal, fleet, context, fitsWithout);
  const path = fieldOf(workload, refusal.decisive.path);
  const fits = (changed: Workload): boolean => !shortfallOf(changed, { fleet }, context);
  const isScaled = placed > 0 && at(object.data, 'spec', 'replicas') === replicas;
  // A StatefulSet keeps its first pods, which need not be those that have a place.
  const fewer = isScaled && (object.kind !== 'StatefulSet' || fits({ ...workload, replicas: placed }));
  const fixes = [...curesFor(workload, refusal, fleet, context), ...(fewer ? fewerReplicas(placed, workload) : [])];
  const isLast = ({ commandId }: Fix): number => Number(commandId === 'tolerate-control-plane');
  return {
    path,
    key: typeof at(object.data, ...path) === 'object',
    severity: hope ? 'info' : 'warning',
    ...say.noPlace({
      lead: leadOf(workload, shortfall),
      cluster: context.scope.cluster()!.context,
      refusal: refusal.sentence,
      nearMiss: nearMiss(refusal),
      hope: hope ? ` ${hope}` : '',
    }),
    fixes: fixes.sort((a, b) => isLast(a) - isLast(b)),
    commands:
      object.origin.type === 'live'
        ? uncordoning(fleet, (nodes) => !shortfallOf(workload, { fleet, nodes }, context))
        : [],
  };
}

function checkRollout(workload: Workload, fleet: Fleet, context: Context): Report | undefined {
  const { object, own, replicas } = workload;
  const running = own.filter(({ node }) => node !== undefined);
  if (running.length !== replicas || !waitsForSurge(workload)) return undefined;
  const pod = newPod(workload, fleet, context, true);
  const refusalWithout = (gone: Fleet['pods']): FitError | undefined => {
    const layout = new Layout(fleet, context.version, new Set(gone));
    return object.kind === 'DaemonSet' ? daemonShortfall(workload, pod, [], layout)?.refusal : refusalOf(pod, layout);
  };
  const refusal = refusalWithout([]);
  if (!refusal) return undefined;
  const hope = rescue(workload, refusal, fleet, context, (gone) => !refusalWithout(gone));
  if (hope && !workload.rollsOut) return undefined;
  const report = stalledRollout(
    workload,
    `${context.scope.cluster()!.context} has no place for that: "${refusal.sentence}"${hope ? ` ${hope}` : ''}`,
  );
  // Pods that run may have no place any more, as on a node that was cordoned since.
  const fixes = shortfallOf({ ...workload, rollsOut: true }, { fleet }, context) ? [] : report.fixes;
  return { ...report, fixes, ...(hope && { severity: 'info' }) };
}
