import { ownSelectorOf, SELECTOR_NEEDS } from '../../graph/selectors/edges';
import { defineRule } from '../../model/rule';
import { idleSelector } from './shared/idle-selector';

const EFFECTS: Record<string, string> = {
  Service: 'the Service has no endpoints',
  PodDisruptionBudget: 'the budget protects nothing',
  NetworkPolicy: 'the policy has no effect',
};

export default defineRule({
  id: 'reference/selects-nothing',
  severity: 'warning',
  summary: 'A Service, budget or NetworkPolicy selects no pod, although its likely workload is deployed with it.',
  explanation: `
The API server accepts a selector that matches nothing. This is reported only if a workload in the same folder or render
is clearly the intended one: it has the object's name, carries the selector's values under other keys or on itself and not on its
pods, is the only one of its chart, or matches from another namespace.

Nothing is reported if any pod of the workspace or the cluster matches, beside an operator's resource, and for labels that
pods get while they run.`,
  kinds: Object.keys(EFFECTS),
  reads: 'scope',
  live: SELECTOR_NEEDS,
  check: (object, { scope }) => idleSelector(ownSelectorOf(object, scope), { effect: EFFECTS[object.kind]! }),
});
