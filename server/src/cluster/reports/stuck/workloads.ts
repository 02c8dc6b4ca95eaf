// Workloads that cannot create their pods, or are paused.
import { at, listAt, stringAt } from '../../../data';
import type { Command } from '../../../model/command';
import type { KubeObject } from '../../../model/object';
import type { Report } from '../../../model/rule';
import type { Stuck } from '../../../protocol';
import { workloadOf, type Workload } from '../../../predictions/admission/workload';
import { harmlessFirst } from '../../../commands/kubectl';
import { clusterKnows } from '../../../predictions/storage/classes';
import { counted, quote } from '../../../model/wording';
import { identityOf, type Inquiry } from './inquiry';
import { commandFor, curesIn, isPaused, operatorOf, type Cure } from './workload-cures';

export const MAKER_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'Job'] as const;

const conditionOf = ({ data }: KubeObject, type: RegExp): ReturnType<typeof at> =>
  listAt(data, 'status', 'conditions').find(
    (each) => type.test(stringAt(each, 'type') ?? '') && at(each, 'status') === 'True',
  );

type Finding = Pick<Stuck, 'state' | 'rule' | 'cause' | 'isNote'> & { cures: Cure[] };

/** Cures with the same gist are named once, as when two containers get the same amount. */
function gistOf({ id, edits = [], runs }: Cure): string {
  // Its title names no amount.
  if (id === 'state-amounts') return id;
  const changes = edits.map((edit) => edit.object?.name ?? [edit.path?.slice(-2), 'value' in edit && edit.value]);
  return JSON.stringify([id, runs, [...new Set(changes.map((change) => JSON.stringify(change)))]]);
}

/** Pods are refused until every fault is cured, so each cure of the first fault takes in the best of each other one. */
function curesOfAll(reports: Report[]): Cure[] {
  const [own = [], ...others] = reports.map(curesIn);
  const rest = others.flatMap((cures) => cures[0] ?? []);
  if (rest.length < others.length) return [];
  return own.map((cure) => {
    const all = [cure, ...rest];
    const distinct = [...new Map(all.map((each) => [gistOf(each), each])).values()];
    const titles = distinct.map(({ title }, index) => (index > 0 ? title[0]!.toLowerCase() + title.slice(1) : title));
    return {
      id: cure.id,
      title: titles.join(', and '),
      edits: all.flatMap(({ edits = [] }) => edits),
      runs: all.flatMap(({ runs = [] }) => runs),
    };
  });
}

function refused({ object, own, replicas, rollsOut }: Workload, inquiry: Inquiry): Finding | undefined {
  const { scope } = inquiry.context;
  const failure = stringAt(conditionOf(object, /^ReplicaFailure$/), 'message');
  const isShort = own.length < replicas;
  if (!failure && !isShort && !rollsOut) return undefined;

  const warning = isShort ? inquiry.warningOn(object) : undefined;
  const said = failure ?? (warning && /creat/i.test(warning) ? warning : undefined);
  const all = inquiry.judge(object, /^admission\//);
  const faults = all.filter(({ isInfo }) => !isInfo);
  const found = faults.length > 0 ? faults : all.filter(({ rule }) => rule === 'admission/quota' && said);
  if (!said && !(found.length > 0 && clusterKnows(scope, 'Pod'))) return undefined;
  const state = own.length === 0 && clusterKnows(scope, 'Pod') ? 'No pods' : 'Cannot create pods';
  const reports = found.map(({ report }) => report);
  return found[0]
    ? { state, rule: found[0].rule, cause: reports.map(({ message }) => message).join(' '), cures: curesOfAll(reports) }
    : {
        state,
        cause: `Its controller last said: "${said}". If that is fixed, it may wait up to 17 minutes before it tries again.`,
        cures: [{ id: 'retry', title: 'Once that is fixed, make it retry now' }],
      };
}

function paused({ object, own, replicas, rollsOut }: Workload, { context }: Inquiry): Finding | undefined {
  if (!isPaused(object)) return undefined;
  const waits = rollsOut || (own.length < replicas && clusterKnows(context.scope, 'Pod'));
  const effect = rollsOut
    ? 'its latest template is not rolled out'
    : waits
      ? `it has ${own.length} of its ${counted(replicas, 'pod')}`
      : 'no change to its template is rolled out';
  return {
    state: 'Paused',
    isNote: waits ? undefined : true,
    cause: `It is paused, so ${effect}.`,
    cures: [{ id: 'resume', title: 'Resume it' }],
  };
}

function judge(object: KubeObject, inquiry: Inquiry): Stuck | [] {
  const { kubectl, context } = inquiry;
  const isOwned = object.kind === 'ReplicaSet' && at(object.data, 'metadata', 'ownerReferences') != null;
  if (isOwned || conditionOf(object, /^(Complete|Failed)$/) || at(object.data, 'metadata', 'deletionTimestamp') != null)
    return [];
  const workload = workloadOf(object, context.scope);
  const refusal = workload && refused(workload, inquiry);
  const finding = refusal ?? (workload && paused(workload, inquiry));
  if (!workload || !finding) return [];
  const { cures, cause, ...rest } = finding;
  const identity = identityOf(object);
  const failures: Command = {
    id: 'see-failures',
    title: 'See the failures',
    command: kubectl.run('get', 'events', '-n', identity.namespace, '--field-selector=reason=FailedCreate'),
    removes: false,
  };
  const commands = cures.flatMap((cure) => commandFor(workload, cure, kubectl));
  const operator = operatorOf(object);
  return {
    ...identity,
    ...rest,
    cause: operator
      ? `${cause} The ${operator.kind} ${quote(operator.name)} makes it, so a change belongs there.`
      : cause,
    commands:
      refusal && !refusal.rule
        ? [failures, ...commands]
        : harmlessFirst(commands, refusal ? failures : kubectl.events(object)),
  };
}

export function stuckWorkloads(inquiry: Inquiry): Stuck[] {
  return MAKER_KINDS.flatMap((kind) => inquiry.all(kind)).flatMap((object) => judge(object, inquiry));
}
