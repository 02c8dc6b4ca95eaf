import { at, hasUnknown, listAt, select, stringAt, type Path } from '../../data';
import { podSpecPath } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule, editsTo, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { set } from '../../syntax/edit';
import { beside, holdsWords, isFinal, workloadsBeside } from '../../graph/deployed';
import { looksWhole } from '../../predictions/pods';
import { quote } from '../../model/wording';
import { accountOf, BINDINGS, byAccount, bySubject, DEFAULT } from './shared/accounts';

const ACCOUNT = 'ServiceAccount';

/** The name of the workload that an account is named after. */
const stemOf = (account: string): string => account.replace(/-(sa|service-?account)$/, '');

const say = defineMessages({
  unbound:
    'This gives {role} to the account {bound}, and {workload} runs as {own}, which has no role. Its requests get "Forbidden".',
});

export default defineRule({
  id: 'reference/unbound-account',
  severity: 'warning',
  summary: 'A binding gives its role to one ServiceAccount, and the workload that it is for runs as another.',
  explanation: `
The pods start, and their requests to the API server are refused with \`Forbidden\`. Either the binding still names \`default\` though
the workload has an account of its own, or the workload lacks \`serviceAccountName\` and so runs as \`default\`.

The rule needs the names to show which workload the binding is for. Nothing is reported if any pod uses the account that is bound, or if
another binding names the workload's account.`,
  kinds: BINDINGS,
  reads: 'scope',
  *check(binding, { scope }) {
    if (!isFinal(binding) || hasUnknown(binding.data.subjects)) return;
    for (const { path, value } of select(binding.data, 'subjects.*')) {
      const name = stringAt(value, 'name');
      if (at(value, 'kind') !== ACCOUNT || !name) continue;
      const namespace = stringAt(value, 'namespace') ?? binding.namespace;
      const isThere = (each: KubeObject): boolean => mayShareNamespace(each.namespace, namespace);
      const candidates = workloadsBeside(binding, scope, name === DEFAULT ? undefined : stemOf(name));
      const workload = candidates.find((each) => isThere(each) && isMeant(each, binding, name, scope));
      const mayUse = (each: KubeObject): boolean =>
        isThere(each) && (accountOf(each) === name || !looksWhole(each) || hasUnknown(accountOf(each)));
      if (workload && !workloadsBeside(binding, scope).some(mayUse))
        yield report(binding, [...path, 'name'], name, workload);
    }
  },
});

function isMeant(workload: KubeObject, binding: KubeObject, bound: string, scope: Scope): boolean {
  const own = accountOf(workload);
  if (at(workload.data, ...podSpecPath(workload.kind), 'automountServiceAccountToken') === false) return false;
  const isMade = (name: string): boolean => beside(binding, ACCOUNT, scope, name).length > 0;
  if (bound === DEFAULT)
    return isMade(own) && holdsWords(binding.name ?? '', own) && scope.inWorkspace(bySubject, own).length === 0;
  const namesDefault = (other: KubeObject): boolean =>
    listAt(other.data, 'subjects').some(
      (subject) =>
        at(subject, 'name') === DEFAULT &&
        mayShareNamespace(stringAt(subject, 'namespace') ?? other.namespace, workload.namespace),
    );
  return (
    own === DEFAULT &&
    isMade(bound) &&
    scope.inWorkspace(byAccount, bound).length === 0 &&
    !scope.inWorkspace(bySubject, DEFAULT).some(namesDefault)
  );
}

function report(binding: KubeObject, path: Path, bound: string, workload: KubeObject): Report {
  const own = accountOf(workload);
  const field = [...podSpecPath(workload.kind), 'serviceAccountName'];
  return {
    path,
    ...say.unbound({
      role: quote(at(binding.data, 'roleRef', 'name')),
      bound: quote(bound),
      workload: describe(workload),
      own: quote(own),
    }),
    related: [{ object: workload, path: field, message: "The workload's account" }],
    fixes: [
      bound === DEFAULT
        ? { id: 'change-subject', title: `Give the role to ${quote(own)} instead`, edits: [set(path, own)] }
        : {
            id: 'run-as-bound',
            title: `Run ${describe(workload)} as ${quote(bound)}`,
            edits: editsTo(workload, set(field, bound)),
          },
    ],
  };
}
