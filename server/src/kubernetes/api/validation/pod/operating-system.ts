// Follows pkg/apis/core/validation/validation.go: validateOS, validateLinux, validateWindows.
import type { Field } from '../field';
import { isKept } from './features';
import { requireOneOf, type Pod } from './parts';
import { checkHostProcess } from './windows';

const LINUX_ONLY = ['appArmorProfile', 'seLinuxOptions', 'seccompProfile', 'runAsUser', 'runAsGroup'];
const LINUX_ONLY_IN_POD = [...LINUX_ONLY, 'fsGroup', 'fsGroupChangePolicy', 'supplementalGroups'];
const LINUX_ONLY_IN_CONTAINER = [
  ...LINUX_ONLY,
  ...['capabilities', 'readOnlyRootFilesystem', 'privileged', 'allowPrivilegeEscalation', 'procMount'],
];
const FIELD_KEPT_SINCE = 24;

export function checkOperatingSystem(pod: Pod): void {
  const { spec, containers } = pod;
  checkHostProcess(pod);
  const name = spec.get('os', 'name');
  if (!spec.get('os').isSet || spec.version < FIELD_KEPT_SINCE || !requireOneOf(name, ['linux', 'windows'])) return;
  if (name.text === 'windows') {
    for (const field of linuxSettings(pod)) field.forbidden('cannot be set for a windows pod');
    return;
  }
  for (const holder of [spec, ...containers]) {
    const options = holder.get('securityContext', 'windowsOptions');
    if (options.isSet) options.forbidden('windows options cannot be set for a linux pod');
  }
}

function linuxSettings({ spec, containers }: Pod): Field[] {
  const context = spec.get('securityContext');
  const gated = [
    [spec.get('hostUsers'), 'UserNamespacesSupport'],
    [context.get('supplementalGroupsPolicy'), 'SupplementalGroupsPolicy'],
    [context.get('seLinuxChangePolicy'), 'SELinuxChangePolicy'],
  ] as const;
  return [
    ...gated.filter(([field, feature]) => isKept(field, feature)).map(([field]) => field),
    ...[spec.get('hostPID'), spec.get('hostIPC'), context.get('sysctls')].filter(({ isEmpty }) => !isEmpty),
    ...spec.setAmong(['shareProcessNamespace']),
    ...context.setAmong(LINUX_ONLY_IN_POD),
    ...containers.flatMap((container) => container.get('securityContext').setAmong(LINUX_ONLY_IN_CONTAINER)),
  ];
}
