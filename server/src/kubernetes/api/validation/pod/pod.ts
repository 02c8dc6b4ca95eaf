// Follows pkg/apis/core/validation/validation.go: ValidatePodCreate, ValidatePodTemplateSpec, ValidatePodSpec,
//   validateReadinessGates, validateSchedulingGates.
import { checkAnnotations, checkLabels } from '../common';
import type { Field } from '../field';
import { dnsLabel, dnsSubdomain, qualifiedName } from '../formats';
import { checkAffinity, checkTopologySpread } from './affinity';
import { checkPodAnnotations } from './annotations';
import { checkContainers } from './containers';
import { checkDns } from './dns';
import { isOn } from './features';
import { checkMounts } from './mounts';
import { checkOperatingSystem } from './operating-system';
import { each, refuseRepeats, requireOneOf, type Pod } from './parts';
import { checkPodResources } from './pod-resources';
import { checkHostPorts } from './ports';
import { checkResourceClaims } from './resource-claims';
import { checkContainerResources, checkOverhead } from './resources';
import { checkSecurity } from './security';
import { checkTolerations } from './tolerations';
import { checkVolumes } from './volumes';

/** A pod's template in a workload. What a kind adds, such as its `restartPolicy`, that kind checks. */
export function checkPodTemplate(template: Field, claimTemplates: readonly string[] = []): void {
  checkLabels(template.get('metadata', 'labels'));
  checkAnnotations(template.get('metadata', 'annotations'));
  checkParts({ ...partsOf(template, true), claimTemplates });
}

export function checkPod(object: Field): void {
  checkParts(partsOf(object, false));
}

export function partsOf(holder: Field, isTemplate: boolean): Pod {
  const spec = holder.get('spec');
  const containers = [...spec.get('initContainers').items, ...spec.get('containers').items];
  return { metadata: holder.get('metadata'), spec, isTemplate, containers, claimTemplates: [] };
}

function checkParts(pod: Pod): void {
  checkSettings(pod);
  checkGates(pod);
  checkContainers(pod);
  checkSecurity(pod);
  checkOperatingSystem(pod);
  checkDns(pod.spec);
  checkTolerations(pod.spec.get('tolerations'));
  checkAffinity(pod);
  checkTopologySpread(pod);
  checkHostPorts(pod);
  // Last come those that compare names and amounts, which often hold placeholders.
  checkVolumes(pod);
  checkMounts(pod);
  checkResourceClaims(pod);
  checkPodAnnotations(pod);
  refuseRepeats([...each(pod.spec.get('containers'), 'name'), ...each(pod.spec.get('initContainers'), 'name')]);
  for (const container of pod.containers) checkContainerResources(container.get('resources'));
  checkOverhead(pod.spec.get('overhead'));
  checkPodResources(pod);
}

function checkSettings({ spec, isTemplate }: Pod): void {
  spec.get('restartPolicy').orEmpty('Always').oneOf(['Always', 'OnFailure', 'Never']);
  checkLabels(spec.get('nodeSelector'));
  const account = spec.get('serviceAccountName');
  (account.isEmpty ? spec.get('serviceAccount') : account).ifGiven(dnsSubdomain);
  for (const key of ['nodeName', 'priorityClassName']) spec.get(key).ifGiven(dnsSubdomain);
  for (const key of ['hostname', 'subdomain']) spec.get(key).ifGiven(dnsLabel);
  if (spec.get('runtimeClassName').isSet) spec.get('runtimeClassName').must(dnsSubdomain);
  spec
    .get('activeDeadlineSeconds')
    .or(1)
    .between(1, 2 ** 31 - 1);
  requireOneOf(spec.get('preemptionPolicy').or('Never'), ['PreemptLowerPriority', 'Never']);

  const ephemeral = spec.get('ephemeralContainers');
  if (ephemeral.isEmpty) return;
  ephemeral.forbidden(isTemplate ? 'ephemeral containers not allowed in pod template' : 'cannot be set on create');
}

function checkGates({ spec, isTemplate }: Pod): void {
  for (const type of each(spec.get('readinessGates'), 'conditionType')) type.must(qualifiedName);
  if (!isOn('PodSchedulingReadiness', spec)) return;
  const names = each(spec.get('schedulingGates'), 'name');
  refuseRepeats(names.filter((name) => name.must(qualifiedName)));
  if (!isTemplate && names.length > 0 && !spec.get('nodeName').isEmpty) {
    spec.get('nodeName').forbidden('cannot be set until all schedulingGates have been cleared');
  }
}
