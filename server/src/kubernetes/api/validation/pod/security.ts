// Follows pkg/apis/core/validation/validation.go: validatePodSpecSecurityContext, ValidateSecurityContext,
//   validateSysctls, validateHostUsers, validateSeccompProfileField, ValidateAppArmorProfileField.
import type { Field } from '../field';
import type { Format } from '../formats';
import { isKept } from './features';
import { each, refuseRepeats, requireOneOf, type Pod } from './parts';
import { descendingPath } from './paths';
import { checkWindowsOptions } from './windows';

const PROFILE_TYPES = ['Localhost', 'RuntimeDefault', 'Unconfined'];
const SYSCTL_SEGMENT = '[a-z0-9]([-_a-z0-9]*[a-z0-9])?';
const SYSCTL = `^(${SYSCTL_SEGMENT}[\\./])*${SYSCTL_SEGMENT}$`;
const HOST_SYSCTLS = {
  hostNetwork: /^net[./]/,
  hostIPC: /^(kernel[./](sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$|fs(\.mqueue\.|\/mqueue\/))/,
};
const HOST_SYSCTLS_REFUSED_SINCE = 29;
const DEVICES_NEED_HOST_USERS_SINCE = 34;

const sysctlName: Format = (text) =>
  text.length <= 253 && new RegExp(SYSCTL).test(text)
    ? undefined
    : `must have at most 253 characters and match regex ${SYSCTL}`;

const checkId = (id: Field): boolean => id.between(0, 2 ** 31 - 1);

export function checkSecurity(pod: Pod): void {
  const { spec, containers } = pod;
  const hostUsers = spec.get('hostUsers');
  const hasOwnUsers = isKept(hostUsers, 'UserNamespacesSupport') && !hostUsers.isTrue;
  checkPodContext(spec);
  for (const container of containers) checkContainerContext(container.get('securityContext'), hasOwnUsers);
  if (hasOwnUsers) checkOwnUsers(pod);
  if (spec.get('shareProcessNamespace').isTrue && spec.get('hostPID').isTrue) {
    spec
      .get('shareProcessNamespace')
      .invalid('ShareProcessNamespace and HostPID cannot both be enabled', { against: [spec.get('hostPID')] });
  }
}

function checkOwnUsers({ spec, containers }: Pod): void {
  const shared = spec.setAmong(['hostNetwork', 'hostPID', 'hostIPC']).filter(({ isTrue }) => isTrue);
  const devices = spec.version < DEVICES_NEED_HOST_USERS_SINCE ? [] : containers.map((one) => one.get('volumeDevices'));
  for (const field of [...shared, ...devices])
    if (!field.isEmpty) field.forbidden('when `hostUsers` is false', { against: [spec.get('hostUsers')] });
}

function checkPodContext(spec: Field): void {
  const context = spec.get('securityContext');
  checkShared(context);
  [context.get('fsGroup'), ...context.get('supplementalGroups').items].forEach(checkId);
  context.get('fsGroupChangePolicy').or('Always').oneOf(['Always', 'OnRootMismatch']);
  const [groups, relabelling] = [context.get('supplementalGroupsPolicy'), context.get('seLinuxChangePolicy')];
  if (isKept(groups, 'SupplementalGroupsPolicy')) groups.oneOf(['Merge', 'Strict']);
  if (isKept(relabelling, 'SELinuxChangePolicy')) relabelling.oneOf(['Recursive']);

  const sysctls = each(context.get('sysctls'), 'name').filter((name) => name.require() && name.must(sysctlName));
  refuseRepeats(sysctls);
  for (const [namespace, names] of Object.entries(HOST_SYSCTLS)) {
    if (spec.version < HOST_SYSCTLS_REFUSED_SINCE || !spec.get(namespace).isTrue) continue;
    for (const name of sysctls)
      if (names.test(name.text))
        name.invalid(`may not be specified when '${namespace}' is true`, { against: [spec.get(namespace)] });
  }
}

function checkContainerContext(context: Field, hasOwnUsers: boolean): void {
  if (!context.isSet) return;
  checkShared(context);
  const proc = context.get('procMount');
  if (
    isKept(proc, 'ProcMountType') &&
    proc.oneOf(['Default', 'Unmasked']) &&
    proc.text === 'Unmasked' &&
    !hasOwnUsers
  ) {
    proc.invalid('`hostUsers` must be false to use `Unmasked`');
  }

  const escalation = context.get('allowPrivilegeEscalation');
  if (escalation.value !== false) return;
  if (context.get('privileged').isTrue) {
    escalation.invalid('cannot set `allowPrivilegeEscalation` to false and `privileged` to true', {
      against: [context.get('privileged')],
    });
  } else if (context.get('capabilities', 'add').items.some(({ text }) => text === 'CAP_SYS_ADMIN')) {
    escalation.invalid('cannot set `allowPrivilegeEscalation` to false and `capabilities.Add` CAP_SYS_ADMIN', {
      against: [context.get('capabilities', 'add')],
    });
  }
}

/** What a pod's context and a container's both have. */
function checkShared(context: Field): void {
  context.setAmong(['runAsUser', 'runAsGroup']).forEach(checkId);
  checkWindowsOptions(context.get('windowsOptions'));
  localProfile(context.get('seccompProfile'), 'seccomp')?.must(descendingPath);
  const appArmor = localProfile(context.get('appArmorProfile'), 'AppArmor');
  if (appArmor?.require('must be set when AppArmor type is Localhost') && appArmor.atMostBytes(4095)) {
    appArmor.must((text) => (text === text.trim() ? undefined : 'must not be padded with whitespace'));
  }
}

/** Checks a profile's type, and gives its `localhostProfile` if it rightly has one. */
function localProfile(profile: Field, system: string): Field | undefined {
  const [type, file] = [profile.get('type'), profile.get('localhostProfile')];
  if (!profile.isSet || !requireOneOf(type, PROFILE_TYPES, `type is required when ${profile.name} is set`))
    return undefined;
  const isLocal = type.text === 'Localhost';
  if (isLocal && !file.isSet) file.required(`must be set when ${system} type is Localhost`);
  if (!isLocal && file.isSet) file.invalid(`can only be set when ${system} type is Localhost`, { against: [type] });
  return isLocal && file.isSet ? file : undefined;
}
