import { isUnknown, stringAt } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { clusterKnows } from '../../predictions/storage/classes';
import { quote } from '../../model/wording';
import { isMade, missingReport } from './shared/missing';
import {
  refused,
  WORKLOAD_KINDS,
  WORKLOAD_NEEDS,
  workloadOf,
  type Workload,
} from '../../predictions/admission/workload';

const say = defineMessages({
  noAccount: '{lead} in {cluster}: "serviceaccount {name} not found".',
  noPriorityClass: '{lead} in {cluster}: "no PriorityClass with name {name} was found".',
  noRuntimeClass: '{lead} in {cluster}: "RuntimeClass {name} not found".',
});

export default defineRule({
  id: 'admission/missing-object',
  severity: 'warning',
  summary: "A pod's ServiceAccount, PriorityClass or RuntimeClass is in neither the cluster nor the files.",
  explanation: `
The workload is applied, and its controller then fails to create each pod. This needs cluster checks. An object of that name
anywhere in the workspace prevents the finding.`,
  kinds: WORKLOAD_KINDS,
  reads: 'scope',
  live: [...WORKLOAD_NEEDS, 'ServiceAccount'],
  *check(object, { scope }) {
    const workload = scope.cluster() && workloadOf(object, scope);
    if (workload) yield* checkNames(workload, scope);
  },
});

function* checkNames({ object, specPath, written, namespace }: Workload, scope: Scope): Generator<Report> {
  const account = written.serviceAccountName ? 'serviceAccountName' : 'serviceAccount';
  const wanted = [
    ['ServiceAccount', account, say.noAccount],
    ['PriorityClass', 'priorityClassName', say.noPriorityClass],
    ['RuntimeClass', 'runtimeClassName', say.noRuntimeClass],
  ] as const;
  for (const [kind, key, saying] of wanted) {
    const name = stringAt(written, key);
    const isAccount = kind === 'ServiceAccount';
    const isBuiltIn = isAccount ? name === 'default' : /^system-(cluster|node)-critical$/.test(name ?? '');
    const home = isAccount ? namespace : undefined;
    if (
      !name ||
      isUnknown(name) ||
      isUnknown(home) ||
      isBuiltIn ||
      !clusterKnows(scope, kind) ||
      isMade(kind, name, home, scope)
    )
      continue;
    const metadata = { name, ...(object.namespace && { namespace: object.namespace }) };
    const made = isAccount ? { apiVersion: 'v1', kind, metadata } : undefined;
    const said = saying({
      lead: refused(object),
      cluster: scope.cluster()!.context,
      name: kind === 'PriorityClass' ? name : quote(name),
    });
    yield missingReport({ kind, path: [...specPath, key], name, namespace: home, made }, said, scope);
  }
}
