// Deployments and the other controllers of pods that are all alike.
// Follows pkg/apis/apps/validation/validation.go: ValidateDeployment, ValidateReplicaSet, ValidateDaemonSet,
//   ValidateControllerRevisionCreate.
// Follows pkg/apis/core/validation/validation.go: ValidateReplicationController.
// Follows pkg/apis/apps/v1/conversion.go: Convert_v1_Deployment_To_apps_Deployment,
//   Convert_v1_DaemonSet_To_apps_DaemonSet.
import { isMap } from '../../../../data';
import { hasLabels } from '../../../selectors';
import { checkCountOrPercent } from '../common';
import {
  checkCounts,
  checkRunsForever,
  checkShare,
  checkWorkloadSelector,
  isZero,
  SELECTOR_MISMATCH,
  stringMap,
} from '../controllers';
import type { Field } from '../field';
import { defineKinds } from '../kind-checks';
import { checkPodTemplate } from '../pod/pod';

const ROLLBACK = 'deprecated.deployment.rollback.to';

/** Older versions of the API had these fields, and the server still reads them from annotations. */
function checkCarriedNumber(object: Field, key: string): void {
  const annotation = object.get('metadata', 'annotations', key).or('0');
  annotation.must((text) => (/^\+?\d+$/.test(text) ? undefined : 'must be an integer greater than or equal to 0'));
}

function checkReplicas(spec: Field, controller: string): void {
  const template = spec.get('template');
  checkCounts(spec, ['replicas', 'minReadySeconds']);
  checkPodTemplate(template);
  checkRunsForever(template, controller);
}

function checkDeploymentStrategy(strategy: Field): void {
  const [type, rolling] = [strategy.get('type').orEmpty('RollingUpdate'), strategy.get('rollingUpdate')];
  if (!type.oneOf(['Recreate', 'RollingUpdate']) || !rolling.isSet) return;
  if (type.text === 'Recreate')
    return rolling.forbidden("may not be specified when strategy `type` is 'Recreate'", { against: [type] });
  const [unavailable, surge] = [rolling.get('maxUnavailable'), rolling.get('maxSurge')];
  checkCountOrPercent(surge);
  checkShare(unavailable);
  if (isZero(unavailable) && isZero(surge))
    unavailable.invalid('may not be 0 when `maxSurge` is 0', { against: [surge] });
}

function checkProgressDeadline(spec: Field): void {
  const [deadline, ready] = [spec.get('progressDeadlineSeconds').or(600), spec.get('minReadySeconds')];
  if (deadline.atLeast(0) && deadline.number <= ready.number)
    deadline.invalid('must be greater than minReadySeconds', { against: [ready] });
}

function checkDaemonSetStrategy(strategy: Field): void {
  const [type, rolling] = [strategy.get('type').orEmpty('RollingUpdate'), strategy.get('rollingUpdate')];
  if (!type.oneOf(['RollingUpdate', 'OnDelete']) || type.text !== 'RollingUpdate') return;
  const [unavailable, surge] = [rolling.get('maxUnavailable').or(1), rolling.get('maxSurge').or(0)];
  if (!checkCountOrPercent(unavailable) || !checkCountOrPercent(surge)) return;
  checkShare(unavailable);
  checkShare(surge);
  if (isZero(unavailable) && isZero(surge))
    unavailable.required('cannot be 0 when maxSurge is 0', { against: [surge] });
  if (!isZero(unavailable) && !isZero(surge)) {
    surge.invalid('may not be set when maxUnavailable is non-zero', {
      advice: 'Set `maxUnavailable` to 0.',
      against: [unavailable],
    });
  }
}

function checkPlainSelector(spec: Field): void {
  const [selector, labels] = [spec.get('selector'), spec.get('template', 'metadata', 'labels')];
  // The template's labels are its default.
  if (labels.isEmpty && selector.isEmpty) selector.required();
  else if (!hasLabels(stringMap(labels), stringMap(selector))) labels.invalid(SELECTOR_MISMATCH);
}

export default defineKinds({
  'Deployment.apps': {
    check(deployment) {
      const spec = deployment.get('spec');
      checkCounts(spec, ['revisionHistoryLimit']);
      checkReplicas(spec, 'ReplicaSet');
      checkDeploymentStrategy(spec.get('strategy'));
      checkProgressDeadline(spec);
      if (!deployment.get('metadata', 'annotations', ROLLBACK).isEmpty) checkCarriedNumber(deployment, ROLLBACK);
      checkWorkloadSelector(spec, 'deployment');
    },
  },
  'ReplicaSet.apps': {
    check(set) {
      checkReplicas(set.get('spec'), 'ReplicaSet');
      checkWorkloadSelector(set.get('spec'), 'deployment');
    },
  },
  ReplicationController: {
    check(controller) {
      const spec = controller.get('spec');
      if (!spec.get('template').isSet) {
        checkCounts(spec, ['replicas', 'minReadySeconds']);
        return spec.get('template').required();
      }
      checkReplicas(spec, 'ReplicationController');
      checkPlainSelector(spec);
    },
  },
  'DaemonSet.apps': {
    check(set) {
      const [spec, template] = [set.get('spec'), set.get('spec', 'template')];
      checkCounts(spec, ['minReadySeconds', 'revisionHistoryLimit']);
      checkPodTemplate(template);
      checkRunsForever(template, 'DaemonSet');
      checkCarriedNumber(set, 'deprecated.daemonset.template.generation');
      checkDaemonSetStrategy(spec.get('updateStrategy'));
      checkWorkloadSelector(spec, 'daemonset');
    },
  },
  'ControllerRevision.apps': {
    check(revision) {
      revision.get('revision').atLeast(0);
      const data = revision.get('data');
      if (!data.isSet) data.required('data is mandatory');
      else if (revision.version >= 31 && !isMap(data.value))
        data.refuse('Required value: data must be a valid JSON object');
    },
  },
});
