import { hasUnknown, select, stringAt } from '../../data';
import { qualifiedKind, ROUTE_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { beside, hasOperatorBeside, isComplete, isFinal, namespaceOf } from '../deployed';
import { isNearMiss } from '../../near-miss';
import { quote } from '../../model/wording';

const FILTERS = ['spec.rules.*.filters.*.extensionRef', 'spec.rules.*.backendRefs.*.filters.*.extensionRef'];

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
whole route. It is a warning if the filter stands beside the route in another namespace or under a like name. It is an info if a
chart or a top overlay merely lacks it, since something else may put it into the namespace.`,
  kinds: ROUTE_KINDS,
  reads: 'scope',
  *check(route, { scope }) {
    if (!isFinal(route) || hasUnknown(route.namespace)) return;
    const isInReach = ({ namespace }: KubeObject): boolean =>
      hasUnknown(namespace) || mayShareNamespace(namespace, route.namespace);
    for (const { path: holder, value } of FILTERS.flatMap((pattern) => select(route.data, pattern))) {
      const [group, bareKind, name] = ['group', 'kind', 'name'].map((key) => stringAt(value, key));
      if (!group || !bareKind || !name || hasUnknown(value)) continue;
      const kind = qualifiedKind(`${group}/`, bareKind);
      const filters = beside(route, kind, scope);
      if (scope.anywhere(kind, name).some(isInReach) || filters.some((each) => hasUnknown(each.name))) continue;
      const path = [...holder, 'name'];
      const astray = filters.find((each) => each.name === name && namespaceOf(each) && namespaceOf(route));
      const alike = filters.find((each) => isInReach(each) && isNearMiss(name, each.name ?? ''));
      const other = astray ?? alike;
      const args = { kind: bareKind, name: quote(name) };
      if (other)
        yield {
          path,
          ...(astray
            ? say.otherNamespace({ ...args, other: describe(other), namespace: quote(astray.namespace) })
            : say.misspelt({ ...args, other: describe(other) })),
          related: [{ object: other, path: ['metadata', 'name'], message: 'What may be meant' }],
          fixes: astray
            ? []
            : [{ id: 'change-name', title: `Change to ${quote(other.name)}`, edits: [set(path, other.name!)] }],
        };
      else if (isComplete(route) && !hasOperatorBeside(route, scope))
        yield {
          path,
          severity: 'info',
          ...say.absent({ kind: bareKind, name: quote(name) }),
        };
    }
  },
});
