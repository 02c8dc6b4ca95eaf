import { signsOf } from '../../graph/edge';
import { ownSelectorOf, SELECTOR_NEEDS } from '../../graph/selectors/edges';
import { podPath } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import { quote } from '../../model/wording';
import { podLabels } from '../../predictions/pods';
import { renameKey, set } from '../../syntax/edit';
import { defineRule } from '../../model/rule';

const say = defineMessages({
  nearlySelected:
    'This Service selects no pod in these files, so it has no endpoints. {workload} has {meantKey}: {meantValue}, where the selector has {key}: {value}.',
});

export default defineRule({
  id: 'reference/service-selector',
  severity: 'warning',
  summary: "A Service's selector matches no pod, and nearly matches a workload deployed with it.",
  explanation: `
The Service has no endpoints, and connections to it are refused. It nearly matches when all labels but one agree, and that
one looks like a typo, or the workload has the Service's own name and another value for it. A selector that matches nothing
at all is not reported, because an operator may make the pods.`,
  kinds: ['Service'],
  reads: 'scope',
  live: SELECTOR_NEEDS,
  *check(service, { scope }) {
    const edge = ownSelectorOf(service, scope);
    const sign = edge && signsOf(edge).find((each) => each.type === 'near');
    if (!sign) return;
    const { other: workload, key, meantKey } = sign;
    const path = [...edge.path, key];
    const value = podLabels(workload)[meantKey]!;
    yield {
      path,
      key: meantKey !== key,
      ...say.nearlySelected({
        workload: describe(workload),
        meantKey,
        meantValue: quote(value),
        key,
        value: quote(edge.wanted[key]),
      }),
      related: [
        {
          object: workload,
          path: [...podPath(workload.kind), 'metadata', 'labels', meantKey],
          message: "The pod's label",
        },
      ],
      fixes: [
        {
          id: 'select-label',
          title: `Select ${meantKey}: ${quote(value)}`,
          edits: [meantKey === key ? set(path, value) : renameKey(path, meantKey)],
        },
      ],
    };
  },
});
