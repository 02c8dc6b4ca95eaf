import { at, isUnknown, mapAt } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { needsScale, scaled, UNSCALABLE_KINDS } from '../../kubernetes/disruption/budgets';
import { remove, set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import { defineRule } from '../../model/rule';
import { BUDGET, workloadsUnder } from '../../predictions/availability/workloads';

const say = defineMessages({
  noScale:
    '{amount} needs a scale to count from, and {workload} has none. While its pods exist, this budget allows no eviction. Use a whole number in minAvailable, or narrow the selector.',
});

export default defineRule({
  id: 'availability/uncountable-budget',
  severity: 'warning',
  summary: 'A disruption budget cannot count the pods of a Job or a DaemonSet, or bare pods.',
  explanation: `
\`maxUnavailable\` and percentages need the controller's scale, which Jobs and DaemonSets do not have. One such pod makes
the budget allow no eviction at all, for its other pods too. Bare pods are left out of the count, so a budget over only
those allows none either. Use a whole number in \`minAvailable\`, or narrow the selector. A budget over only a DaemonSet
does not stop \`kubectl drain\`, which leaves those pods, but it does stop other callers of the eviction API.`,
  kinds: [BUDGET],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(budget, { scope }) {
    const spec = mapAt(budget.data, 'spec');
    const field = spec?.maxUnavailable != null ? 'maxUnavailable' : 'minAvailable';
    const value = at(spec, field);
    // A budget that allows nothing in any case has a finding of its own.
    if (!needsScale(spec) || isUnknown(value) || scaled(value, 100) === (field === 'maxUnavailable' ? 0 : 100)) return;
    const workloads = workloadsUnder(budget, scope);
    // Hooks and one-off Jobs beside a Deployment come and go.
    const isPassing = ({ kind }: { kind: string }): boolean =>
      kind !== 'DaemonSet' && workloads.some((other) => !UNSCALABLE_KINDS.has(other.kind));
    const culprit = workloads.find(
      (workload) => UNSCALABLE_KINDS.has(workload.kind) && !(workload.kind === 'Pod' && isPassing(workload)),
    );
    if (!culprit) return;
    yield {
      path: ['spec', field],
      severity: isPassing(culprit) && culprit.kind === 'Job' ? 'info' : 'warning',
      ...say.noScale({ amount: field === 'maxUnavailable' ? field : 'A percentage', workload: describe(culprit) }),
      related: [{ object: culprit, path: ['metadata', 'name'], message: 'Its pods match the selector' }],
      fixes: [
        {
          id: 'use-min-available',
          title: 'Use minAvailable: 1',
          edits: [set(['spec', 'minAvailable'], 1), ...(field === 'maxUnavailable' ? [remove(['spec', field])] : [])],
        },
      ],
    };
  },
});
