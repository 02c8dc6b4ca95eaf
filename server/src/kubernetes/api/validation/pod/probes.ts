// Follows pkg/apis/core/validation/validation.go: validateProbe, validateLifecycle, validateHandler,
//   validateSleepAction.
import { checkPortNumber, checkPortNumberOrName } from '../common';
import type { Field } from '../field';
import { pattern } from '../formats';
import { isOn } from './features';
import { each, isInit, isSidecar, type Pod } from './parts';

const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe'];
const HOOKS = ['postStart', 'preStop'];
const ACTIONS = ['exec', 'httpGet', 'tcpSocket'];
const COUNTS = ['initialDelaySeconds', 'timeoutSeconds', 'periodSeconds', 'failureThreshold'];

const headerName = pattern('[-A-Za-z0-9]+', "a valid HTTP header must consist of alphanumeric characters or '-'", [
  'X-Header-Name',
]);

export function checkProbesAndHooks(container: Field, pod: Pod): void {
  const [probes, lifecycle] = [container.setAmong(PROBES), container.get('lifecycle')];
  if (isInit(container) && !isSidecar(container)) {
    const detail = `may not be set for init containers${isOn('SidecarContainers', container) ? ' without restartPolicy=Always' : ''}`;
    for (const field of isLifecycleKept(lifecycle) ? [lifecycle, ...probes] : probes) field.forbidden(detail);
    return;
  }
  for (const probe of probes) checkProbe(probe, pod);
  const actions = isOn('PodLifecycleSleepAction', container) ? [...ACTIONS, 'sleep'] : ACTIONS;
  for (const hook of lifecycle.setAmong(HOOKS)) checkHandler(hook, actions, pod);
}

/** The server drops `stopSignal`, and with it a `lifecycle` that holds nothing else. */
function isLifecycleKept(lifecycle: Field): boolean {
  return lifecycle.isSet && (lifecycle.setAmong(HOOKS).length > 0 || !lifecycle.get('stopSignal').isSet);
}

function checkProbe(probe: Field, pod: Pod): void {
  const [successes, grace] = [probe.get('successThreshold').orEmpty(1), probe.get('terminationGracePeriodSeconds')];
  checkHandler(probe, [...ACTIONS, 'grpc'], pod);
  for (const key of COUNTS) probe.get(key).atLeast(0);
  if (probe.name === 'readinessProbe') {
    successes.atLeast(0);
    if (grace.isSet) grace.invalid('must not be set for readinessProbes');
  } else {
    successes.between(1, 1, 'must be 1');
    grace.or(1).atLeast(1, 'must be greater than 0');
  }
}

function checkHandler(handler: Field, actions: readonly string[], pod: Pod): void {
  const [action, ...others] = handler.setAmong(actions);
  for (const other of others) other.forbidden('may not specify more than 1 handler type', { against: [action] });
  if (!action) handler.required('must specify a handler type');
  else if (action.name === 'exec') action.get('command').require();
  else if (action.name === 'grpc') checkPortNumber(action.get('port'));
  else if (action.name === 'sleep') checkSleep(action.get('seconds').or(0), pod);
  else checkPortNumberOrName(action.get('port'));

  if (action?.name !== 'httpGet') return;
  action.get('scheme').orEmpty('HTTP').oneOf(['HTTP', 'HTTPS']);
  for (const name of each(action.get('httpHeaders'), 'name')) name.must(headerName);
}

function checkSleep(seconds: Field, { spec, isTemplate }: Pod): void {
  const written = spec.get('terminationGracePeriodSeconds').or(30).number;
  const grace = written < 0 && !isTemplate ? 1 : written;
  const [least, rule] = isOn('PodLifecycleSleepActionAllowZero', spec) ? [0, 'non-negative'] : [1, 'greater than 0'];
  if (seconds.number < least || seconds.number > grace) {
    seconds.invalid(`must be ${rule} and less than terminationGracePeriodSeconds (${grace})`, {
      against: [spec.get('terminationGracePeriodSeconds')],
    });
  }
}
