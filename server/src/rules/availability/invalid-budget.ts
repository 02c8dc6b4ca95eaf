import { at, isUnknown } from '../../data';
import { scaled } from '../../kubernetes/disruption/budgets';
import { remove, set } from '../../syntax/edit';
import { isOutside, respell } from '../choices';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { BUDGET } from '../../predictions/availability/workloads';

const FIELDS = [
  ['spec', 'minAvailable'],
  ['spec', 'maxUnavailable'],
];
const POLICY = ['spec', 'unhealthyPodEvictionPolicy'];
const POLICIES = ['IfHealthyBudget', 'AlwaysAllow'];
const REFUSED = 'The API server refuses this budget';

const say = defineMessages({
  bothSet: `${REFUSED}: "minAvailable and maxUnavailable cannot be both set".{hint}`,
  badAmount: `${REFUSED}: {value} is neither an unquoted whole number from 0 nor a whole percentage up to 100%.`,
  badPolicy: `${REFUSED}: the policy must be {policies}.`,
});

export default defineRule({
  id: 'availability/invalid-budget',
  severity: 'error',
  summary: 'The API server refuses a disruption budget.',
  explanation: `
A budget takes \`minAvailable\` or \`maxUnavailable\`, not both. Each is an unquoted whole number or a whole percentage up
to 100%. Helm merges your values with the chart's, so set the chart's own field to \`null\` when you use the other.`,
  kinds: [BUDGET],
  reads: 'object',
  checksPartial: true,
  *check({ data, document, origin }) {
    const written = FIELDS.filter((path) => at(data, ...path) != null && !isUnknown(at(data, ...path)));
    // In a template the two may stand in different branches.
    if (written.length === 2 && !document?.isTemplate) {
      const hint =
        origin.type === 'render' ? ' If one comes from a base or the defaults of a chart, set it to null.' : '';
      const fixes = FIELDS.map((path, index) => ({
        id: `remove:${path[1]}`,
        title: `Keep only ${FIELDS[1 - index]![1]}`,
        edits: [remove(path)],
      }));
      yield {
        path: FIELDS[1],
        against: FIELDS.slice(0, 1),
        ...say.bothSet({ hint }),
        tags: ['refused'],
        fixes,
      };
    }
    for (const path of written) {
      const value = at(data, ...path);
      if (scaled(value, 1) !== undefined) continue;
      const fixes =
        typeof value === 'string' && /^\d{1,9}$/.test(value)
          ? [{ id: 'unquote', title: 'Remove the quotes', safe: true, edits: [set(path, Number(value))] }]
          : [];
      yield {
        path,
        ...say.badAmount({ value: quote(value) }),
        tags: ['refused'],
        fixes,
      };
    }
    const policy = at(data, ...POLICY);
    if (isOutside(policy, POLICIES))
      yield {
        path: POLICY,
        ...say.badPolicy({ policies: POLICIES.join(' or ') }),
        tags: ['refused'],
        supported: POLICIES,
        fixes: respell(POLICY, policy, POLICIES),
      };
  },
});
