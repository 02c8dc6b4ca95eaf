import { at, mapAt } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { desiredHealthy, needsScale, UNSCALABLE_KINDS } from '../../kubernetes/disruption/budgets';
import { remove, set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import { defineRule, editsTo, type Fix } from '../../model/rule';
import { counted, listed } from '../../model/wording';
import {
  BUDGET,
  fewestReplicas,
  HPA,
  REPLICATED_KINDS,
  workloadsUnder,
  type Replicas,
} from '../../predictions/availability/workloads';

const MIN = ['spec', 'minAvailable'];
const MAX = ['spec', 'maxUnavailable'];
const EFFECT = `A drain waits forever with "Cannot evict pod as it would violate the pod's disruption budget", and autoscalers keep the node.`;

const say = defineMessages({
  noLimit: `With neither minAvailable nor maxUnavailable, this budget never allows an eviction. ${EFFECT}`,
  allowsNone: `{field}: {value} never allows an eviction. ${EFFECT}`,
  tooFewReplicas: `minAvailable: {minAvailable}{rounding}, and {workloads} {run} {pods}{atMinimum}, so no eviction is allowed. ${EFFECT}`,
});

export default defineRule({
  id: 'availability/budget-blocks-drain',
  severity: 'warning',
  summary: 'A disruption budget can never allow an eviction.',
  explanation: `
\`maxUnavailable: 0\`, \`minAvailable: 100%\`, a \`minAvailable\` that equals the replicas, and a budget with neither field
all block every drain and node upgrade. Percentages round up, so 67% of three pods is all three. The pods of every
selected workload count together, each at its autoscaler's minimum. Use \`maxUnavailable: 1\`, or run more replicas.`,
  kinds: [BUDGET],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(budget, { scope }) {
    const spec = mapAt(budget.data, 'spec');
    const { minAvailable, maxUnavailable, selector } = spec ?? {};
    if (!selector || (minAvailable != null && maxUnavailable != null)) return;
    const path = maxUnavailable != null ? MAX : minAvailable != null ? MIN : ['spec'];
    const allowOne: Fix = {
      id: 'allow-one',
      title: 'Allow one pod at a time: maxUnavailable: 1',
      edits: [set(MAX, 1), ...(minAvailable === undefined ? [] : [remove(MIN)])],
    };
    const workloads = workloadsUnder(budget, scope);
    const cannotScale = workloads.some(({ kind }) => UNSCALABLE_KINDS.has(kind));

    if (path.length === 1 || [0, '0%'].includes(maxUnavailable as number) || minAvailable === '100%') {
      return yield {
        path,
        ...(path.length === 1
          ? say.noLimit()
          : say.allowsNone({ field: path[1]!, value: String(at(budget.data, ...path)) })),
        fixes: cannotScale ? [] : [allowOne],
      };
    }
    const mayHaveMore = REPLICATED_KINDS.some(
      (kind) => scope.templates(kind, { folder: budget.origin.folder }).length > 0,
    );
    const all = workloads.map((workload) => ({ workload, replicas: fewestReplicas(workload, scope) }));
    if (mayHaveMore || (cannotScale && needsScale(spec)) || all.some(({ replicas }) => !replicas)) return;
    // Of alternatives with one identity, the largest counts.
    const counts = [
      ...new Map(
        all
          .sort((a, b) => a.replicas!.count - b.replicas!.count)
          .map(({ workload, replicas }) => [describe(workload), replicas!]),
      ),
    ];
    const total = counts.reduce((sum, [, { count }]) => sum + count, 0);
    const desired = desiredHealthy(spec, total);
    if (total === 0 || desired === undefined || desired < total) return;

    const rounding = typeof minAvailable === 'string' ? ` rounds up to ${desired}` : '';
    const atMinimum = counts.some(([name, { object }]) => describe(object) !== name)
      ? " at the autoscaler's minimum"
      : '';
    yield {
      path,
      ...say.tooFewReplicas({
        minAvailable: String(minAvailable),
        rounding,
        workloads: listed(counts.map(([name]) => name)),
        run: counts.length > 1 ? 'run' : 'runs',
        pods: counted(total, 'pod'),
        atMinimum,
      }),
      related: counts
        .slice(0, 5)
        .map(([, { object, path, count }]) => ({ object, path, message: counted(count, 'replica') })),
      fixes: cannotScale
        ? []
        : [
            allowOne,
            ...(counts.length === 1 && typeof minAvailable === 'number' ? raise(counts[0]![1], minAvailable + 1) : []),
          ],
    };
  },
});

function raise({ object, path }: Replicas, count: number): Fix[] {
  const ceiling = object.kind === HPA ? at(object.data, 'spec', 'maxReplicas') : undefined;
  return typeof ceiling === 'number' && ceiling < count
    ? []
    : [{ id: 'more-replicas', title: `Run ${count} replicas`, edits: editsTo(object, set(path, count)) }];
}
