// A rule's fixes as commands on a live workload, with all else that it takes for its pods to run.
import { at, select, startsWithPath, stringAt } from '../../../data';
import type { Command, CommandId } from '../../../model/command';
import type { KubeObject } from '../../../model/object';
import type { Fix, Report } from '../../../model/rule';
import { ordinalOf, podsBeyond } from '../../../commands/fewer-replicas';
import type { Workload } from '../../../predictions/admission/workload';
import { command, controllerOf, named, type Kubectl } from '../../../commands/kubectl';
import { claimsIn } from '../../../predictions/storage/claims';
import { quote } from '../../../model/wording';
import { remove, set, type Edit } from '../../../syntax/edit';

export interface Cure {
  id: CommandId;
  title: string;
  edits?: Fix['edits'];
  /** The arguments of kubectl commands that change other objects. */
  runs?: string[][];
}

/** What a cure does to the workload itself. */
interface Plan {
  steps: string[];
  effects: string[];
  removes: boolean;
}

const ROLLING_UPDATE = ['spec', 'updateStrategy', 'rollingUpdate'];

export const isPaused = ({ data }: KubeObject): boolean => at(data, 'spec', 'paused') === true;

export function curesIn({ commands = [], fixes = [] }: Report): Cure[] {
  const cures: Cure[] = [
    ...commands.flatMap(({ commandId: id, title, words }) => (id ? { id, title, runs: [words.slice(1)] } : [])),
    ...fixes.flatMap(({ commandId: id, title, edits }) => (id ? { id, title, edits } : [])),
  ];
  // To create an object under a misspelt name is the lesser cure.
  return cures.sort((a, b) => Number(b.id === 'respell-name') - Number(a.id === 'respell-name'));
}

/** The operator that would undo a change. A CronJob leaves its Jobs alone. */
export function operatorOf(object: KubeObject): ReturnType<typeof controllerOf> {
  const owner = controllerOf(object);
  return owner?.kind === 'CronJob' ? undefined : owner;
}

const podsOf = ({ kind, name }: KubeObject, which = ''): string => `the ${which}pods of the ${kind} ${quote(name)}`;

/** The server gives a Job a selector and labels with its uid, and refuses a new Job that has them. */
function withoutJobUid({ data }: KubeObject): Edit[] {
  const labels = ['metadata.labels.*', 'spec.template.metadata.labels.*']
    .flatMap((pattern) => select(data, pattern))
    .filter(({ path }) => String(path.at(-1)).endsWith('controller-uid'));
  return (labels.length > 0 ? [...select(data, 'spec.selector'), ...labels] : []).map(({ path }) => remove(path));
}

/** The spec of a pod or a Job cannot change. */
function recreating({ object }: Workload, edits: Edit[], kubectl: Kubectl): Plan {
  const { kind, name = '', namespace } = object;
  return kind === 'Pod'
    ? {
        steps: [kubectl.ifStill('Pending', kind, [name], namespace), ...kubectl.recreate(object, edits)],
        effects: [`deletes and recreates ${named('pod', [name])}`],
        removes: true,
      }
    : {
        steps: kubectl.recreate(object, [...edits, ...withoutJobUid(object)]),
        effects: [`deletes ${podsOf(object)}, and starts the Job over`],
        removes: true,
      };
}

/** These steps, and then the deletion of pods that were Pending, unless one of them has started since. */
function thenDeleting(steps: string[], pods: string[], { namespace }: KubeObject, kubectl: Kubectl): string[] {
  if (pods.length === 0) return steps;
  return [kubectl.ifStill('Pending', 'Pod', pods, namespace), ...steps, kubectl.deletePods(pods, namespace)];
}

function scalingDown(workload: Workload, edits: Edit[], kubectl: Kubectl): Plan | undefined {
  const { object, own, rollsOut } = workload;
  // Amid a rollout, the controller takes running pods too.
  if (rollsOut) return undefined;
  const count = Number(at(edits[0] as { value: number }, 'value'));
  const patch = kubectl.patch(object, edits);
  if (object.kind !== 'StatefulSet') {
    const removes = own.length > count;
    return { steps: [patch], effects: removes ? [`deletes ${podsOf(object, 'Pending ')}`] : [], removes };
  }
  const pods = podsBeyond(count, workload).map(({ name }) => name);
  const losesClaims = at(object.data, 'spec', 'persistentVolumeClaimRetentionPolicy', 'whenScaled') === 'Delete';
  const claims = losesClaims ? claimsIn(object).flatMap(({ instances }) => instances.slice(count)) : [];
  const names = claims.map(({ name }) => name);
  return {
    // The controller removes no pod while one before it is unready.
    steps: thenDeleting([patch], pods, object, kubectl),
    effects: [
      ...(pods.length > 0 ? [`deletes ${named('pod', pods)}`] : []),
      ...(names.length > 0 ? [`deletes ${named('claim', names)} and any data there, by whenScaled: Delete`] : []),
    ],
    removes: pods.length + names.length > 0,
  };
}

/** The controller removes the pods that have no node first, and does not count them as failed. */
function takingTurns({ object, own }: Workload, edits: Edit[], kubectl: Kubectl): Plan {
  const pending = own.filter(({ node }) => node === undefined).map(({ name }) => name);
  return {
    steps: [kubectl.ifStill('Pending', 'Pod', pending, object.namespace), kubectl.patch(object, edits)],
    effects: [`deletes ${podsOf(object, 'Pending ')}`],
    removes: true,
  };
}

function updating(workload: Workload, id: CommandId, given: Edit[], kubectl: Kubectl): Plan | undefined {
  const { object, own, rollsOut } = workload;
  const { kind, data } = object;
  const changes = (key: string): boolean => given.some(({ path = [] }) => startsWithPath(path, ['spec', key]));
  const isRenewed = changes('template') || id === 'replace-pending' || id === 'resume';
  const pending = own.filter(({ node }) => node === undefined);
  // Below its partition, a StatefulSet makes pods from the old template.
  const partition = Number(at(data, ...ROLLING_UPDATE, 'partition') ?? 0);
  if (isRenewed && partition > 0 && (pending.length === 0 || pending.some((pod) => ordinalOf(pod) < partition)))
    return undefined;

  const rolls = kind !== 'ReplicaSet' && stringAt(data, 'spec', 'updateStrategy', 'type') !== 'OnDelete';
  const resumes = isPaused(object) && (isRenewed || rollsOut || own.length === 0);
  // With no partition at all, it does so for as many pods as still have the old one.
  const needsPartition = isRenewed && kind === 'StatefulSet' && rolls && at(data, ...ROLLING_UPDATE) == null;
  const edits = [
    ...given,
    ...(resumes ? [set(['spec', 'paused'], false)] : []),
    ...(needsPartition ? [set([...ROLLING_UPDATE, 'partition'], 0)] : []),
  ];
  const isRecreated = changes('volumeClaimTemplates');
  const update = isRecreated ? kubectl.recreateAroundPods(object, edits) : [kubectl.patch(object, edits)];
  // These controllers leave a Pending pod as it is, or wait for it.
  const stale = isRenewed && (kind === 'StatefulSet' || !rolls) ? pending.map(({ name }) => name) : [];
  const isRolledOut = isRenewed || rollsOut;
  const removes = isRolledOut && rolls && pending.length < own.length;
  // A controller that was refused its new pod would wait long before it tried again. A new revision starts afresh.
  if (id === 'stop-old-first' && pending.length === 0)
    update.push(kubectl.run('rollout', 'restart', `${kind.toLowerCase()}/${object.name}`, '-n', object.namespace!));
  return {
    steps: thenDeleting(edits.length > 0 ? update : [], stale, object, kubectl),
    effects: [
      ...(resumes && id !== 'resume' ? ['resumes the paused Deployment'] : []),
      ...(isRecreated ? ['recreates the StatefulSet while its pods keep running'] : []),
      ...(removes ? [`the rollout replaces ${podsOf(object)}`] : []),
      ...(!removes && isRolledOut && pending.length > 0 ? [`replaces ${podsOf(object, 'Pending ')}`] : []),
    ],
    removes,
  };
}

function planFor(workload: Workload, id: CommandId, edits: Edit[], kubectl: Kubectl): Plan | undefined {
  if (id === 'fewer-replicas') return scalingDown(workload, edits, kubectl);
  if (id === 'lower-parallelism') return takingTurns(workload, edits, kubectl);
  return edits.length > 0 && ['Pod', 'Job'].includes(workload.object.kind)
    ? recreating(workload, edits, kubectl)
    : updating(workload, id, edits, kubectl);
}

/** A controller waits longer after each failure to create a pod, up to 17 minutes, unless its object changes. */
function retrying(object: KubeObject, kubectl: Kubectl): string {
  return `${kubectl.on(object, 'annotate', '--overwrite')} leadline/retried-at="$(date +%s)"`;
}

/** Nothing if it would not cure, or would be undone. */
export function commandFor(
  workload: Workload,
  { id, title, edits = [], runs = [] }: Cure,
  kubectl: Kubectl,
): Command[] {
  const { object, own, replicas, rollsOut } = workload;
  const editsOf = (target: KubeObject): Edit[] => edits.filter((edit) => (edit.object ?? object) === target);
  const ownEdits = editsOf(object);
  if ((ownEdits.length > 0 && operatorOf(object)) || (id === 'stop-old-first' && !rollsOut)) return [];
  const plan = planFor(workload, id, ownEdits, kubectl);
  if (!plan) return [];
  const others = [...new Set(edits.map((edit) => edit.object ?? object))].filter((other) => other !== object);
  const around = [
    ...runs.map((words) => kubectl.run(...words)),
    ...others.map((other) => kubectl.patch(other, editsOf(other))),
  ];
  const awaitsCreation = id !== 'uncordon' && (own.length < replicas || rollsOut || id === 'retry');
  const steps = plan.steps.length === 0 && awaitsCreation ? [retrying(object, kubectl)] : plan.steps;
  // Admission takes a moment to hear of a change.
  const pause = around.length > 0 && steps.length > 0 ? ['sleep 2'] : [];
  return [command({ id, title, removes: plan.removes }, plan.effects, [...around, ...pause, ...steps])];
}
