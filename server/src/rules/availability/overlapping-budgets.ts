import { isDeepStrictEqual } from 'node:util';
import { at, hasUnknown, mapAt } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { insert, set, type Edit } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { podLabels } from '../../predictions/pods';
import { defineRule, type Fix } from '../../model/rule';
import type { Index } from '../../model/scope';
import { budgetsOver } from './shared/selecting';
import { BUDGET, workloadsUnder } from '../../predictions/availability/workloads';

const SELECTOR = ['spec', 'selector'];

const budgetsBySelector: Index = {
  kinds: [BUDGET],
  keys: ({ data, origin }) => [`${origin.folder} ${JSON.stringify(at(data, ...SELECTOR))}`],
};

const say = defineMessages({
  overlap:
    '{rival} also selects {pods}, so they cannot be evicted: "This pod has more than one PodDisruptionBudget". A drain fails at once.',
});

export default defineRule({
  id: 'availability/overlapping-budgets',
  severity: 'warning',
  summary: 'Two disruption budgets select the same pods.',
  explanation: `
The eviction API refuses such a pod however generous both budgets are, and \`kubectl drain\` gives up at once. An empty
selector, \`{}\`, selects every pod of the namespace. Budgets are compared within one folder or render. Make the selectors
match different pods, or remove one.`,
  kinds: [BUDGET],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(budget, { scope }) {
    const selector = at(budget.data, ...SELECTOR);
    if (!selector || hasUnknown(selector)) return;
    const isRival = (other: KubeObject): boolean =>
      other.name !== budget.name &&
      other.origin.folder === budget.origin.folder &&
      mayShareNamespace(other.namespace, budget.namespace);
    const shared = workloadsUnder(budget, scope)
      .map((workload) => ({
        workload,
        rival: budgetsOver(workload, scope, budget.origin.folder).find(
          (other) => isRival(other) && workloadsUnder(other, scope).includes(workload),
        ),
      }))
      .find(({ rival }) => rival);
    const rival = shared?.rival ?? scope.find(budgetsBySelector, budgetsBySelector.keys(budget)[0]!).find(isRival);
    if (!rival) return;
    yield {
      path: SELECTOR,
      ...say.overlap({
        rival: describe(rival),
        pods: shared ? `the pods of ${describe(shared.workload)}` : 'these pods',
      }),
      related: [{ object: rival, path: SELECTOR, message: 'The other budget' }],
      fixes: shared ? exclusion(budget, rival, shared.workload) : [],
    };
  },
});

/** Leaves the pods to the other budget, by a label that only the other selects on. */
function exclusion({ data }: KubeObject, rival: KubeObject, workload: KubeObject): Fix[] {
  const own = mapAt(data, ...SELECTOR, 'matchLabels') ?? {};
  const key = Object.keys(mapAt(rival.data, ...SELECTOR, 'matchLabels') ?? {}).find(
    (label) => !isDeepStrictEqual(own[label], podLabels(workload)[label]),
  );
  if (key === undefined) return [];
  const value = podLabels(workload)[key]!;
  const expression = { key, operator: 'NotIn', values: [value] };
  const path = [...SELECTOR, 'matchExpressions'];
  const edit: Edit = at(data, ...path, 0) ? insert([...path, 0], expression) : set(path, [expression]);
  return [{ id: 'exclude', title: `Leave pods with ${key}=${value} to ${describe(rival)}`, edits: [edit] }];
}
