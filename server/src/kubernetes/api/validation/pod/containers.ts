// Follows pkg/apis/core/validation/validation.go: validateContainers, validateInitContainers, validateContainerCommon,
//   validateContainerRestartPolicy, validateResizePolicy.
import type { Field } from '../field';
import { dnsLabel, withMending } from '../formats';
import { checkEnvironment } from './environment';
import { isOn } from './features';
import { isInit, isSidecar, refuseRepeats, each, requireOneOf, type Pod } from './parts';
import { checkPorts } from './ports';
import { checkProbesAndHooks } from './probes';

export const PULL_POLICIES = ['Always', 'IfNotPresent', 'Never'];
/** From then on the server drops a `restartPolicy` that it would have refused. */
const ODD_RESTARTS_DROPPED_SINCE = 34;
const INIT_RESIZE_CHECKED_SINCE = 36;

const unpadded = withMending(
  (text) =>
    /^\p{White_Space}|\p{White_Space}$/u.test(text) ? 'must not have leading or trailing whitespace' : undefined,
  (text) => [text.trim()],
);

export function checkContainers(pod: Pod): void {
  pod.spec.get('containers').require();
  for (const container of pod.containers) {
    const [name, image] = [container.get('name'), container.get('image')];
    if (name.require()) name.must(dnsLabel);
    if (image.require() && !pod.isTemplate) image.must(unpadded);
    container.get('imagePullPolicy').orEmpty('Always').oneOf(PULL_POLICIES);
    container.get('terminationMessagePolicy').orEmpty('File').oneOf(['File', 'FallbackToLogsOnError']);
    checkRestarts(container);
    checkResizePolicy(container, pod);
    checkProbesAndHooks(container, pod);
    checkPorts(container.get('ports'));
    checkEnvironment(container, pod);
  }
}

function checkRestarts(container: Field): void {
  const policy = container.get('restartPolicy');
  if (isOn('ContainerRestartRules', container)) checkRestartRules(container);
  else if (!policy.isSet || container.version >= ODD_RESTARTS_DROPPED_SINCE) return;
  else if (!isInit(container)) policy.forbidden('may not be set for non-init containers');
  else if (isOn('SidecarContainers', container)) policy.oneOf(['Always']);
}

function checkRestartRules(container: Field): void {
  const [policy, rules] = [container.get('restartPolicy'), container.get('restartPolicyRules')];
  const mayRestartAll = isOn('RestartAllContainersOnContainerExits', container);
  if (policy.isSet) policy.oneOf(['Always', 'Never', 'OnFailure']);
  if (rules.isEmpty) return;
  if (!policy.isSet) policy.required('must specify restartPolicy when restart rules are used');
  if (!mayRestartAll && isSidecar(container)) {
    return rules.forbidden('restartPolicyRules are not allowed for init containers with restart policy Always');
  }
  rules.atMostItems(20);
  for (const rule of rules.items) {
    const codes = rule.get('exitCodes');
    rule.get('action').oneOf(mayRestartAll ? ['Restart', 'RestartAllContainers'] : ['Restart']);
    if (codes.isSet) codes.get('operator').oneOf(['In', 'NotIn']);
    else codes.required('must be specified');
    codes.get('values').atMostItems(255);
  }
}

function checkResizePolicy(container: Field, { spec }: Pod): void {
  if (!isOn('InPlacePodVerticalScaling', container)) return;
  const policies = container.get('resizePolicy');
  refuseRepeats(each(policies, 'resourceName').filter((name) => requireOneOf(name, ['cpu', 'memory'])));
  for (const restart of each(policies, 'restartPolicy')) {
    if (!requireOneOf(restart, ['NotRequired', 'RestartContainer']) || restart.text === 'NotRequired') continue;
    if (spec.get('restartPolicy').text === 'Never') {
      restart.invalid("must be 'NotRequired' when `restartPolicy` is 'Never'", { supported: ['NotRequired'] });
    } else if (container.version >= INIT_RESIZE_CHECKED_SINCE && isInit(container) && !isSidecar(container)) {
      restart.invalid("must not be set to 'RestartContainer' for non-sidecar initContainers");
    }
  }
}
