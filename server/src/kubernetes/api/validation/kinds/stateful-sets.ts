// Follows pkg/apis/apps/validation/validation.go: ValidateStatefulSet, ValidateStatefulSetSpec,
//   ValidatePodTemplateSpecForStatefulSet.
import { checkClaimSpec } from '../claims';
import { checkAnnotations, checkLabels } from '../common';
import { checkCounts, checkRunsForever, checkWorkloadSelector } from '../controllers';
import { excuse, type Field } from '../field';
import { dnsLabel, type Format } from '../formats';
import { defineKinds } from '../kind-checks';
import { checkPodAnnotations } from '../pod/annotations';
import { checkPodTemplate, partsOf } from '../pod/pod';

/** Before these versions such faults show only when the controller creates a pod or a claim. */
const SERVICE_NAME_SINCE = 33;
const POD_SPEC_SINCE = 34;
const CLAIMS_SINCE = 34;

function checkChoice(field: Field, supported: [string, string]): void {
  const format: Format = (text) => (supported.includes(text) ? undefined : `must be '${supported.join("' or '")}'`);
  if (!field.ifGiven(format)) field.run.refusals.at(-1)!.supported = supported;
}

function checkStrategy(strategy: Field): void {
  const [type, rolling] = [strategy.get('type'), strategy.get('rollingUpdate')];
  checkChoice(type, ['RollingUpdate', 'OnDelete']);
  if (!rolling.isSet) return;
  if (type.text === 'OnDelete') rolling.invalid("only allowed for updateStrategy 'RollingUpdate'");
  else rolling.get('partition').atLeast(0);
}

/** The controller names the host itself, and adds a volume for each claim. */
function checkPodSpec(spec: Field): void {
  const template = spec.get('template');
  const names = spec.get('volumeClaimTemplates').items.map((claim) => claim.get('metadata', 'name'));
  const sound = names.filter((name) => name.require() && name.must(dnsLabel));
  // Otherwise the mounts of a misnamed claim would be reported too.
  if (sound.length < names.length) spec.run.isUnsure = true;
  checkPodTemplate(
    template,
    sound.map(({ text }) => text),
  );
  for (const key of ['hostname', 'subdomain']) excuse(template.get('spec', key));
}

function checkPodMetadata(template: Field): void {
  checkLabels(template.get('metadata', 'labels'));
  checkAnnotations(template.get('metadata', 'annotations'));
  checkPodAnnotations(partsOf(template, true));
}

function checkStatefulSet(set: Field): void {
  const [spec, template] = [set.get('spec'), set.get('spec', 'template')];
  checkCounts(spec, ['replicas', 'minReadySeconds']);
  spec.get('ordinals', 'start').atLeast(0);
  checkChoice(spec.get('podManagementPolicy'), ['OrderedReady', 'Parallel']);
  for (const key of ['whenDeleted', 'whenScaled']) {
    spec.get('persistentVolumeClaimRetentionPolicy', key).orEmpty('Retain').oneOf(['Retain', 'Delete']);
  }
  checkStrategy(spec.get('updateStrategy'));
  if (set.version >= SERVICE_NAME_SINCE) spec.get('serviceName').ifGiven(dnsLabel);
  if (set.version >= CLAIMS_SINCE) {
    for (const claim of spec.get('volumeClaimTemplates').items) checkClaimSpec(claim.get('spec'));
  }
  if (set.version >= POD_SPEC_SINCE) checkPodSpec(spec);
  else checkPodMetadata(template);
  checkRunsForever(template, 'StatefulSet');
  checkWorkloadSelector(spec, 'statefulset');
}

export default defineKinds({ 'StatefulSet.apps': { name: dnsLabel, check: checkStatefulSet } });
