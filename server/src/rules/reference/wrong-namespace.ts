import { at, listAt } from '../../data';
import { ROUTE_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule, editsTo } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { set } from '../../syntax/edit';
import { certainNamespace, isBeside, namespaceOf } from '../../graph/deployed';
import { quote } from '../../model/wording';
import { missingNames } from '../../graph/names/edges';
import { NAME_NEEDS, WIRING_KINDS } from '../../graph/names/kinds';
import { byAccount, bySubject } from './shared/accounts';
import { effectOf, isSubject, nameOf } from './shared/effects';

const NAMESPACE = ['metadata', 'namespace'];

const say = defineMessages({
  otherAccount:
    'This gives the role to {account} of namespace {wanted}, which these files do not make. The one that they make, in {actual}, does not get it.',
  otherNamespace: '{target} is looked up in {wanted} and made in {actual}, so {unless}{effect}.',
});

export default defineRule({
  id: 'reference/wrong-namespace',
  severity: 'warning',
  summary: 'A name is looked up in one namespace, and its object is made in another.',
  explanation: `
Pods, Ingresses and autoscalers reach only their own namespace. A binding's subject and a webhook's Service have the
namespace that is written beside them, which often stays behind when a release is installed elsewhere.

The object must be in the same folder or render, and nothing in the workspace may make one in the right namespace. It is
an info if a chart would work when installed in one particular namespace.

A binding may name another namespace's account on purpose. So it is an info, with no fix, unless the subject's namespace is
\`default\`, the account belongs to a Helm release, or a workload deployed with it runs as the account and no binding gives that a role.`,
  kinds: WIRING_KINDS,
  reads: 'scope',
  live: NAME_NEEDS,
  *check(object, { scope }) {
    for (const sign of missingNames(object, scope)) {
      if (sign.type !== 'namespace') continue;
      const { reference, other } = sign;
      const field = [...reference.path.slice(0, -1), 'namespace'];
      const isWritten = reference.path.at(-1) === 'name' && at(object.data, ...field) !== undefined;
      const [wanted, actual] = [certainNamespace(object, reference.namespace), namespaceOf(other)];
      const place = (namespace: string | undefined): string =>
        namespace ? `namespace ${quote(namespace)}` : "the release's namespace";
      if (isSubject(reference) && wanted && actual && mayMeanAnother(wanted, other, scope)) {
        yield {
          path: isWritten ? field : reference.path,
          severity: 'info',
          ...say.otherAccount({ account: nameOf(reference), wanted: quote(wanted), actual: quote(actual) }),
          related: [{ object: other, path: NAMESPACE, message: 'The other account' }],
        };
        continue;
      }
      const point = {
        id: 'change-namespace',
        title: isSubject(reference)
          ? `Give the role to the account in ${quote(other.namespace)} instead`
          : `Change the namespace to ${quote(other.namespace)}`,
        edits: [set(field, other.namespace!)],
      };
      const move = {
        id: 'move',
        title: `Move ${describe(other)} to ${quote(wanted)}`,
        edits: editsTo(other, set(NAMESPACE, wanted ?? '')),
      };
      // A route that points to another namespace would then need a grant.
      const canPoint = isWritten && actual && (!ROUTE_KINDS.includes(object.kind) || actual === object.namespace);
      yield {
        path: isWritten ? field : reference.path,
        severity: wanted && actual ? 'warning' : 'info',
        ...say.otherNamespace({
          target: isSubject(reference) ? `The subject ${nameOf(reference)}` : nameOf(reference),
          wanted: place(wanted),
          actual: place(actual),
          unless: wanted && actual ? '' : 'unless they are the same, ',
          effect: effectOf(object, reference),
        }),
        related: [{ object: other, path: NAMESPACE, message: 'It is made here' }],
        fixes: canPoint ? [point] : wanted && !isWritten ? [move] : [],
      };
    }
  },
});

/** A binding may well name an account that something else makes, unless the files show that their own was meant. */
function mayMeanAnother(wanted: string, own: KubeObject, scope: Scope): boolean {
  const namesOwn = (binding: KubeObject): boolean =>
    listAt(binding.data, 'subjects').some(
      (subject) =>
        at(subject, 'name') === own.name && (at(subject, 'namespace') ?? binding.namespace) === own.namespace,
    );
  // A namespace that was never chosen, or that of a release which was installed elsewhere.
  if (wanted === 'default' || own.origin.delivery?.release) return false;
  const isRunAs = scope.inWorkspace(byAccount, own.name!).some((workload) => isBeside(workload, own));
  return (
    !isRunAs || scope.inWorkspace(bySubject, own.name!).some((binding) => isBeside(binding, own) && namesOwn(binding))
  );
}
