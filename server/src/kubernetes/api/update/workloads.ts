// Follows pkg/apis/apps/validation/validation.go: ValidateDeploymentUpdate, ValidateDaemonSetUpdate,
//   ValidateReplicaSetUpdate, ValidateStatefulSetUpdate, ValidateControllerRevisionUpdate.
// Follows pkg/apis/batch/validation/validation.go: ValidateJobSpecUpdate, validatePodTemplateUpdate.
// Follows pkg/apis/core/validation/validation.go: ValidatePodUpdate, ValidatePodSpecificAnnotationUpdates.
import { isDeepStrictEqual } from 'node:util';
import { at, isMap, listAt, mapAt, stringAt, type Value } from '../../../data';
import { IMMUTABLE, keeping, type Change, type UpdateTable } from './change';

const SELECTOR = {
  ...keeping('spec.selector'),
  cure: 'It must be recreated, which stops its pods. To keep serving, apply it under another name and then delete the old one.',
};

/** The first version in which a StatefulSet's `revisionHistoryLimit` can change. */
const MUTABLE_HISTORY = 31;

function checkStatefulSet(change: Change): void {
  const history = change.version >= MUTABLE_HISTORY ? "'revisionHistoryLimit', " : '';
  const message = `updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', ${history}'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden`;
  for (const key of ['selector', 'serviceName', 'volumeClaimTemplates', 'podManagementPolicy'])
    change.keep(['spec', key], message);
  if (!history) change.keep('spec.revisionHistoryLimit', message);
}

const PLACEMENT = String.raw`metadata\.(labels|annotations)|spec\.(nodeSelector|tolerations|schedulingGates|affinity\.nodeAffinity)`;
const RESOURCES = String.raw`spec\.(containers|initContainers)\.\d+\.resources`;

/** What may change in the template of a suspended Job. */
function openInTemplate(change: Change): RegExp | undefined {
  if (change.old('spec.suspend') !== true) return undefined;
  if (change.version >= 36) return new RegExp(`^spec\\.template\\.(${PLACEMENT}|${RESOURCES})$`);
  return at(change.status, 'startTime') == null ? new RegExp(`^spec\\.template\\.(${PLACEMENT})$`) : undefined;
}

function checkJob(change: Change): void {
  for (const key of [
    'selector',
    'completionMode',
    'podFailurePolicy',
    'backoffLimitPerIndex',
    'managedBy',
    'successPolicy',
  ])
    change.keep(['spec', key]);
  change.keep('spec.template', IMMUTABLE, openInTemplate(change));
  if (change.next('spec.completionMode') !== 'Indexed') change.keep('spec.completions');
  else if (change.next('spec.completions') !== change.next('spec.parallelism'))
    change.keep('spec.completions', 'can only be modified in tandem with spec.parallelism');
}

const POD_MESSAGE =
  'pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)';
/** Admission adds these again on every update. */
const DEFAULT_TOLERATIONS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];
const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';

function checkPod(change: Change): void {
  const open = [
    String.raw`(containers|initContainers)\.\d+\.image`,
    'activeDeadlineSeconds|tolerations|schedulingGates',
  ];
  // Admission puts these back.
  open.push(...['priority', 'preemptionPolicy'].filter((key) => change.next(['spec', key]) === undefined));
  if (change.old('spec.schedulingGates')) {
    open.push('nodeSelector', String.raw`affinity\.nodeAffinity`);
    for (const key of Object.keys(mapAt(change.old('spec.nodeSelector')) ?? {}))
      change.keep(
        ['spec', 'nodeSelector', key],
        'only additions to spec.nodeSelector are allowed (no mutations or deletions)',
      );
  }
  if (Number(change.old('spec.terminationGracePeriodSeconds')) < 0) open.push('terminationGracePeriodSeconds');
  change.keep('spec', POD_MESSAGE, new RegExp(`^spec\\.(${open.join('|')})$`));

  const deadline = 'spec.activeDeadlineSeconds';
  if (change.next(deadline) === undefined)
    change.keep(deadline, 'must not update from a positive integer to nil value');
  else if (Number(change.next(deadline)) > Number(change.old(deadline)))
    change.refuse(deadline, 'must be less than or equal to previous value');

  const tolerations = (list: Value | undefined): Value[] =>
    listAt(list)
      .filter((item) => !DEFAULT_TOLERATIONS.includes(stringAt(item, 'key') ?? ''))
      .map((item) => (isMap(item) ? { ...item, tolerationSeconds: null } : item));
  if (!isSubset(tolerations(change.old('spec.tolerations')), tolerations(change.next('spec.tolerations'))))
    change.refuse('spec.tolerations', 'existing toleration can not be modified except its tolerationSeconds');
  if (!isSubset(listAt(change.next('spec.schedulingGates')), listAt(change.old('spec.schedulingGates'))))
    change.refuse('spec.schedulingGates', 'only deletion is allowed');

  const annotations = { ...mapAt(change.old('metadata.annotations')), ...mapAt(change.next('metadata.annotations')) };
  for (const key of Object.keys(annotations).filter((each) => each.startsWith(APP_ARMOR))) {
    const path = ['metadata', 'annotations', key];
    change.keep(path, `may not ${change.old(path) === undefined ? 'add' : 'remove or update'} AppArmor annotations`);
  }
}

function isSubset(some: Value[], all: Value[]): boolean {
  return some.every((item) => all.some((other) => isDeepStrictEqual(item, other)));
}

export const WORKLOAD_UPDATES: UpdateTable = {
  'Deployment.apps': SELECTOR,
  'DaemonSet.apps': SELECTOR,
  'ReplicaSet.apps': SELECTOR,
  'ControllerRevision.apps': keeping('data'),
  'StatefulSet.apps': {
    check: checkStatefulSet,
    cure: 'It must be recreated. Delete it with --cascade=orphan and apply again: its pods and claims stay, and it adopts the pods that its selector matches.',
  },
  'Job.batch': { check: checkJob, cure: 'It must be recreated, or given another name. Either way it runs again.' },
  Pod: { check: checkPod, cure: 'It must be recreated, which stops its containers and empties its emptyDir volumes.' },
};
