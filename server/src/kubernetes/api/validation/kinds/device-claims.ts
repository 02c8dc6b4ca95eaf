// Follows pkg/apis/resource/validation/validation.go: ValidateResourceClaim, ValidateResourceClaimTemplate,
//   ValidateDeviceClass, validateDeviceRequest.
import { checkAnnotations, checkLabels } from '../common';
import {
  attributeName,
  checkDeviceConfigs,
  checkDeviceSelectors,
  MOST_ITEMS,
  unlessAlpha,
  WIDER_DEVICES,
} from '../devices/shared';
import { mustBeUnique, type Field } from '../field';
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName, type Format } from '../formats';
import { defineKinds } from '../kind-checks';

const ONE_FORM = 'exactly one of `exactly` or `firstAvailable` is required';

const attributeWithDomain: Format = (text) =>
  attributeName(text) ?? (text.includes('/') ? undefined : 'must include a domain');

function checkNamedList(list: Field, most: number): void {
  list.atMostItems(most);
  mustBeUnique(list.items.map((item) => item.get('name')).filter((name) => name.must(dnsLabel)));
}

function checkToleration(toleration: Field): void {
  const [operator, value, effect] = [
    toleration.get('operator').orEmpty('Equal'),
    toleration.get('value'),
    toleration.get('effect'),
  ];
  toleration.get('key').ifGiven(qualifiedName);
  if (!effect.isEmpty) effect.oneOf(['NoExecute', 'NoSchedule', ...(toleration.version >= 35 ? ['None'] : [])]);
  if (!operator.oneOf(['Equal', 'Exists'])) return;
  if (operator.text !== 'Exists') value.ifGiven(labelValue);
  else if (!value.isEmpty) value.invalid('must be empty for operator `Exists`');
}

function checkExactRequest(request: Field): void {
  const [className, count] = [request.get('deviceClassName'), request.get('count')];
  if (className.require()) className.must(dnsSubdomain);
  const mode = request.get('allocationMode').orEmpty('ExactCount');
  mode.oneOf(['All', 'ExactCount']);
  if (mode.text !== 'All') count.orEmpty(1).atLeast(1, 'must be greater than zero');
  else if (!count.isEmpty) count.invalid("must not be specified when allocationMode is 'All'");
  // They are checked even while device taints are switched off.
  request.get('tolerations').items.forEach(checkToleration);
  checkDeviceSelectors(request.get('selectors'));
}

/** @param isFlat In v1beta1 the request itself holds what later versions have under `exactly`. */
function checkRequest(request: Field, isFlat: boolean): void {
  const [exactly, alternatives] = [request.get('exactly'), request.get('firstAvailable')];
  if (alternatives.isEmpty) {
    if (isFlat || exactly.isSet) checkExactRequest(isFlat ? request : exactly);
    else exactly.required(ONE_FORM);
  } else if (exactly.isSet || !request.get('deviceClassName').isEmpty) {
    alternatives.invalid(`${ONE_FORM}, but multiple fields are set`);
  } else {
    checkNamedList(alternatives, 8);
    alternatives.items.forEach(checkExactRequest);
  }
}

function checkRequestReferences(references: Field, requests: Field): void {
  if (references.isEmpty) return;
  const supported = requests.items.flatMap((request) => {
    const { text } = request.get('name');
    return [text, ...request.get('firstAvailable').items.map((inner) => `${text}/${inner.get('name').text}`)];
  });
  references.atMostItems(MOST_ITEMS);
  mustBeUnique(references.items);
  for (const reference of references.items.filter(({ text }) => !supported.includes(text))) {
    reference.invalid(
      "must be the name of a request in the claim or the name of a request and a subrequest separated by '/'",
      { supported },
    );
  }
}

function checkClaim(spec: Field, isFlat: boolean): void {
  const devices = spec.get('devices');
  const [requests, constraints, configs] = [devices.get('requests'), devices.get('constraints'), devices.get('config')];
  checkNamedList(requests, MOST_ITEMS);
  for (const request of requests.items) checkRequest(request, isFlat);
  constraints.atMostItems(MOST_ITEMS);
  for (const constraint of constraints.items) {
    const keys = spec.version >= WIDER_DEVICES ? ['matchAttribute', 'distinctAttribute'] : ['matchAttribute'];
    const [attribute] = constraint.setAmong(keys);
    if (attribute) attribute.must(attributeWithDomain);
    else constraint.get('matchAttribute').required();
  }
  checkDeviceConfigs(configs);
  for (const item of [...constraints.items, ...configs.items]) checkRequestReferences(item.get('requests'), requests);
}

function checkTemplate(spec: Field, isFlat: boolean): void {
  for (const entry of spec.get('metadata').entries) {
    if (entry.name === 'labels') checkLabels(entry);
    else if (entry.name === 'annotations') checkAnnotations(entry);
    else if (!entry.isEmpty) entry.forbidden('cannot be set');
  }
  checkClaim(spec.get('spec'), isFlat);
}

function checkClass(spec: Field): void {
  checkDeviceSelectors(spec.get('selectors'));
  checkDeviceConfigs(spec.get('config'));
}

export default defineKinds({
  'DeviceClass.resource.k8s.io': { check: unlessAlpha(checkClass) },
  'ResourceClaim.resource.k8s.io': { check: unlessAlpha(checkClaim) },
  'ResourceClaimTemplate.resource.k8s.io': { check: unlessAlpha(checkTemplate) },
  'DeviceTaintRule.resource.k8s.io': {},
  'PodScheduling.resource.k8s.io': {},
  'PodSchedulingContext.resource.k8s.io': {},
  'ResourceClaimParameters.resource.k8s.io': {},
  'ResourceClass.resource.k8s.io': {},
  'ResourceClassParameters.resource.k8s.io': {},
  'ResourcePoolStatusRequest.resource.k8s.io': {},
});
