import { missingNames } from '../../graph/names/edges';
import { ROUTE_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { quote } from '../../model/wording';

const say = defineMessages({
  absent: 'No file makes the {kind} {name}. Unless something else does, the requests of this rule fail.',
  otherNamespace:
    "The route's namespace has no {kind} {name}, so the requests of this rule fail. There is {other} in {namespace}.",
  misspelt: "The route's namespace has no {kind} {name}, so the requests of this rule fail. There is {other}.",
});

export default defineRule({
  id: 'reference/route-filter',
  severity: 'warning',
  summary: "A route's extensionRef names a filter that is not in the route's namespace.",
  explanation: `
A gateway may not skip a filter that it cannot find, so the requests of that rule get an error, and with some gateways those of the
whole route. It is a warning if the filter is deployed with the route but in another namespace or under a similar name. It is an info if a
chart or a top overlay only lacks it, since something else may put it into the namespace.`,
  kinds: ROUTE_KINDS,
  reads: 'scope',
  *check(route, { scope }) {
    for (const sign of missingNames(route, scope, ({ family }) => family === 'filter')) {
      const { kind, name, path } = sign.reference;
      const args = { kind: kind.split('.')[0]!, name: quote(name) };
      if (sign.type === 'absent') yield { path, severity: 'info', ...say.absent(args) };
      if (sign.type !== 'namespace' && sign.type !== 'misspelt') continue;
      const { other } = sign;
      const isAstray = sign.type === 'namespace';
      yield {
        path,
        ...(isAstray
          ? say.otherNamespace({ ...args, other: describe(other), namespace: quote(other.namespace) })
          : say.misspelt({ ...args, other: describe(other) })),
        related: [{ object: other, path: ['metadata', 'name'], message: 'Possibly the intended object' }],
        fixes: isAstray
          ? []
          : [{ id: 'change-name', title: `Change to ${quote(other.name)}`, edits: [set(path, other.name!)] }],
      };
    }
  },
});
