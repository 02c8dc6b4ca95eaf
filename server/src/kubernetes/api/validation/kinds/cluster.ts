// Namespaces, nodes, and the core kinds with little to check.
// Follows pkg/apis/core/validation/validation.go: ValidateNamespace, ValidateNode, ValidateServiceAccount,
//   ValidatePodBinding.
// Follows pkg/apis/core/validation/events.go: legacyValidateEvent.
// Follows staging/src/k8s.io/pod-security-admission/api/helpers.go: PolicyToEvaluate.
import { parseLegacyCidr } from '../addresses';
import { mustBeUnique, type Field } from '../field';
import { dnsLabel, labelValue, pathSegment, qualifiedName, type Format } from '../formats';
import { defineKinds } from '../kind-checks';
import { standardFinalizer } from '../metadata';
import { checkAmount } from '../quota-resources';
import { cidrFor } from '../strict-addresses';

const SECURITY_LEVELS = ['privileged', 'baseline', 'restricted'];

// A label that is no label at all is reported with the metadata.
const securityLevel: Format = Object.assign(
  (text: string) =>
    SECURITY_LEVELS.includes(text) || labelValue(text) ? undefined : `must be one of ${SECURITY_LEVELS.join(', ')}`,
  { mend: (text: string) => [text.toLowerCase()] },
);
const securityVersion: Format = (text) =>
  /^(latest|v1\.(0|[1-9]\d*))$/.test(text) || labelValue(text) ? undefined : 'must be "latest" or "v1.x"';

function checkNamespace(namespace: Field): void {
  for (const finalizer of namespace.get('spec', 'finalizers').items) {
    finalizer.must((text) => qualifiedName(text) ?? standardFinalizer(text));
  }
  // Pod Security admission, which is on by default, refuses these.
  for (const mode of ['enforce', 'audit', 'warn']) {
    const label = (suffix: string): Field =>
      namespace.get('metadata', 'labels', `pod-security.kubernetes.io/${mode}${suffix}`);
    label('').or('privileged').must(securityLevel);
    label('-version').or('latest').must(securityVersion);
  }
}

function checkPodRanges(spec: Field): void {
  const [first, list] = [spec.get('podCIDR'), spec.get('podCIDRs')];
  // Where the two disagree, the older field wins.
  const ranges = first.isEmpty || first.text === list.items[0]?.text ? list.items : [first];
  const valid = ranges.filter((range) => range.must(cidrFor(spec)));
  const families = new Set(valid.map(({ text }) => parseLegacyCidr(text)?.address.kind()));
  if (families.size < valid.length) list.invalid('may specify no more than one CIDR for each IP family');
}

function checkNode(node: Field): void {
  const taints = node.get('spec', 'taints').items;
  for (const taint of taints) {
    taint.get('key').must(qualifiedName);
    taint.get('value').must(labelValue);
    if (taint.get('effect').require()) taint.get('effect').oneOf(['NoSchedule', 'PreferNoSchedule', 'NoExecute']);
  }
  mustBeUnique(taints, (taint) => `${taint.get('key').text}:${taint.get('effect').text}`);
  checkPodRanges(node.get('spec'));
  // Unlike other kinds, a node keeps the status that it is created with.
  for (const key of ['capacity', 'allocatable']) node.get('status', key).entries.forEach(checkAmount);
  node.get('status', 'nodeInfo', 'swap', 'capacity').or(1).atLeast(1, 'must be greater than zero');
}

const atMost =
  (most: number): Format =>
  (text) =>
    Buffer.byteLength(text) > most ? `can have at most ${most} characters` : undefined;

function checkEvent(event: Field): void {
  const [own, involved] = [event.get('metadata', 'namespace'), event.get('involvedObject', 'namespace')];
  const isTimed = event.get('eventTime').isSet;
  if (isTimed) {
    if (event.get('reportingComponent').require()) event.get('reportingComponent').must(qualifiedName);
    for (const key of ['reportingInstance', 'action', 'reason'])
      if (event.get(key).require()) event.get(key).must(atMost(128));
    event.get('message').must(atMost(1024));
  }
  if (own.isEmpty || (isTimed && !involved.isEmpty)) return;
  const allowed = involved.isEmpty ? ['default', ...(isTimed ? ['kube-system'] : [])] : [involved.text];
  if (!allowed.includes(own.text)) involved.invalid('does not match event.namespace');
}

function checkBinding(binding: Field): void {
  binding.get('target', 'kind').orEmpty('Node').oneOf(['Node']);
  binding.get('target', 'name').require();
}

export default defineKinds({
  Namespace: { name: dnsLabel, check: checkNamespace },
  Node: { check: checkNode },
  ServiceAccount: {},
  Event: { name: pathSegment, check: checkEvent },
  Binding: { name: pathSegment, check: checkBinding },
});
