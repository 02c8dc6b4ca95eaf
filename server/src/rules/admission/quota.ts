import { at, type Path, type Value } from '../../data';
import { isCountedBy, quotaUsage, resourceOf, roomIn, sideOf, unstatedIn } from '../../kubernetes/admission/quota';
import { addTo, amountOf, amountsIn, formatAmount, type Amounts } from '../../kubernetes/resources';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule, editsTo, type Fix, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { set } from '../../syntax/edit';
import { counted, listed } from '../../model/wording';
import { fewerReplicas } from '../../commands/fewer-replicas';
import { checkTightening } from './shared/quota-tightening';
import { quotaUse } from './shared/quota-use';
import { stalledRollout, waitsForSurge } from '../../predictions/admission/surge';
import { policiesOver, QUOTA, whereIs } from '../../predictions/admission/surroundings';
import {
  refused,
  replicasPath,
  WORKLOAD_KINDS,
  WORKLOAD_NEEDS,
  workloadOf,
  type Workload,
} from '../../predictions/admission/workload';

/** Small enough for most quotas. They are a start, so the fix is not safe. */
const STARTING_AMOUNTS: Record<string, string> = { cpu: '100m', memory: '128Mi' };

const say = defineMessages({
  unstated: '{lead}{where}: "failed quota: {quota}: must specify {demands}".',
  exceeded: '{lead}{where}: {error}.{beside}',
});

export default defineRule({
  id: 'admission/quota',
  severity: 'warning',
  summary: "The namespace's ResourceQuota refuses some of a workload's pods.",
  explanation: `
A quota on CPU or memory refuses a pod unless every container, init containers too, states that amount or gets it from a
LimitRange. It also refuses each pod that would take the namespace past its total. The workloads of one folder or render add
up, and with cluster checks so do the pods that run, less those that are replaced.

A rolling update of up to three replicas starts a new pod before it stops an old one, so it needs room for one more. That is
a warning if applying the file starts the rollout, and otherwise an info.`,
  kinds: [...WORKLOAD_KINDS, QUOTA],
  reads: 'scope',
  needs: [QUOTA],
  live: [...WORKLOAD_NEEDS, QUOTA],
  *check(object, { scope }) {
    if (object.kind === QUOTA) return yield* checkTightening(object, scope);
    const workload = workloadOf(object, scope);
    if (!workload) return;
    const quotas = policiesOver(QUOTA, object, workload.namespace, scope).filter(({ data }) =>
      isCountedBy(data, workload.spec),
    );
    const unstated = quotas.flatMap((quota) => checkStated(workload, quota, scope) ?? []);
    const reports =
      unstated.length > 0 ? unstated : quotas.flatMap((quota) => checkTotals(workload, quota, scope) ?? []);
    const worst = reports.find(({ severity }) => severity !== 'info') ?? reports[0];
    if (worst) yield worst;
  },
});

const hardPath = (key: string): Path => ['spec', 'hard', key];

function checkStated({ object, specPath, spec }: Workload, quota: KubeObject, scope: Scope): Report | undefined {
  const unstated = unstatedIn(spec, quota.data);
  const [first] = unstated;
  if (
    !first ||
    unstated.some(({ containers }) =>
      containers.some(({ path }) => typeof at(object.data, ...specPath, ...path, 'resources') === 'string'),
    )
  )
    return undefined;
  const demands = unstated.map(
    ({ key, containers }) =>
      `${key} for: ${containers
        .map(({ name }) => name)
        .sort()
        .join()}`,
  );
  const fields = new Map<string, [Path, Value]>();
  for (const { key, containers } of unstated)
    for (const { path } of containers) {
      const [field, name] = [[...specPath, ...path, 'resources', sideOf(key), resourceOf(key)], resourceOf(key)];
      fields.set(field.join(), [field, at(spec, ...path, 'resources', 'requests', name) ?? STARTING_AMOUNTS[name]!]);
    }
  return {
    path: [...specPath, ...first.containers[0]!.path, 'name'],
    ...say.unstated({
      lead: refused(object),
      where: whereIs(quota, scope),
      quota: String(quota.name),
      demands: demands.join('; '),
    }),
    tags: ['incomplete'],
    related: [{ object: quota, path: hardPath(first.key), key: true, message: 'The quota' }],
    fixes: [
      {
        id: 'state-amounts',
        commandId: 'state-amounts',
        title: 'Set the requests and limits that the quota asks for',
        edits: [...fields.values()].map((field) => set(...field)),
      },
    ],
  };
}

function checkTotals(workload: Workload, quota: KubeObject, scope: Scope): Report | undefined {
  const { object, spec, replicas, own, rollsOut } = workload;
  const [hard, usage] = [amountsIn(at(quota.data, 'spec', 'hard')), quotaUsage(spec)];
  if (replicas === 0 || ![...hard.keys()].some((key) => usage.get(key))) return undefined;
  const use = quotaUse(quota, workload, scope);
  const exceeded = (keys: string[], used: Amounts): string => {
    const show = (amounts: Amounts): string =>
      keys.map((key) => `${key}=${formatAmount(key, amounts.get(key) ?? 0)}`).join();
    return `"exceeded quota: ${quota.name}, requested: ${show(usage)}, used: ${show(used)}, limited: ${show(hard)}"`;
  };
  const raising = (used: Amounts, pods: number): Fix => {
    const needed = addTo(new Map(used), usage, pods);
    const short = [...hard].filter(([key, limit]) => usage.get(key) && needed.get(key)! > limit);
    const edits = short.map(([key]) => set(hardPath(key), formatAmount(key, needed.get(key)!)));
    return {
      id: 'raise-quota',
      commandId: 'raise-quota',
      title: `Raise the quota ${quota.name}`,
      edits: editsTo(quota, ...edits),
    };
  };
  const related = (key: string): Report['related'] => [{ object: quota, path: hardPath(key), message: 'The quota' }];

  const kept = rollsOut ? 0 : own.length;
  const before = kept > 0 ? addTo(new Map(use.before), use.own) : use.before;
  const { room, full } = roomIn(hard, before, usage);
  if (kept + room < replicas && kept < replicas) {
    const made = kept + room;
    const lead = made === 0 ? refused(object) : `Only ${made} of its ${counted(replicas, 'pod')} can be created`;
    const beside =
      use.earlier.length > 0 ? ` That counts ${listed(use.earlier.map((each) => describe(each.object)))}.` : '';
    const isScaled = made > 0 && amountOf(at(object.data, 'spec', 'replicas')) === replicas * 1000;
    return {
      path: replicasPath(object),
      ...say.exceeded({
        lead,
        where: whereIs(quota, scope),
        error: exceeded(full, addTo(new Map(before), usage, room)),
        beside,
      }),
      related: related(full[0]!),
      fixes: [
        raising(
          addTo(new Map(use.others), kept > 0 ? use.own : new Map()),
          replicas - kept + Number(waitsForSurge(workload)),
        ),
        ...(isScaled ? fewerReplicas(made, workload) : []),
      ],
    };
  }
  if (!waitsForSurge(workload) || own.length > replicas) return undefined;
  // Old and new pods may differ in size, so the tightest moment is the first step or the last.
  const steps = [
    own.length > 0 ? use.own : addTo(new Map(), usage, replicas),
    addTo(addTo(new Map(), usage, replicas - 1), use.own, 1 / (own.length || 1)),
  ];
  const tightest = steps
    .map((step) => addTo(new Map(use.others), step))
    .find((used) => roomIn(hard, used, usage).room === 0);
  if (!tightest) return undefined;
  const keys = roomIn(hard, tightest, usage).full;
  const report = stalledRollout(
    workload,
    `the quota${whereIs(quota, scope)} has no room for that: ${exceeded(keys, tightest)}.`,
  );
  return {
    ...report,
    related: related(keys[0]!),
    fixes: [...report.fixes!, raising(steps.map((step) => addTo(new Map(use.others), step)).reduce(larger), 1)],
  };
}

const larger = (a: Map<string, number>, b: Amounts): Map<string, number> =>
  new Map([...a].map(([key, amount]) => [key, Math.max(amount, b.get(key) ?? 0)]));
