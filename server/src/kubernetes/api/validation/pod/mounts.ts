// Follows pkg/apis/core/validation/validation.go: ValidateVolumeMounts, ValidateVolumeDevices,
//   validateMountPropagation, validateMountRecursiveReadOnly.
import { Field } from '../field';
import { noBacksteps, descendingPath } from './paths';
import { isKept } from './features';
import { each, repeated, writtenVolumes, type Pod } from './parts';
import { isDropped } from './volumes';

/** By name. */
type Volumes = Map<string, Field>;

export function checkMounts(pod: Pod): void {
  const volumes: Volumes = new Map(writtenVolumes(pod).map((volume) => [volume.get('name').text, volume]));
  for (const name of pod.claimTemplates) volumes.set(name, new Field(pod.spec.run, { persistentVolumeClaim: {} }));

  for (const container of pod.containers) {
    const mounts = container.get('volumeMounts').items.filter((mount) => {
      const volume = volumes.get(mount.get('name').text);
      return !volume || !isDropped(volume);
    });
    for (const mount of mounts) {
      findVolume(mount.get('name'), volumes);
      mount.get('mountPath').require();
      checkSubPath(mount);
      checkPropagation(mount, container);
    }
    refuseShared(mounts.map((mount) => mount.get('mountPath')));
    checkDevices(container.get('volumeDevices'), mounts, volumes);
  }
}

function findVolume(name: Field, volumes: Volumes): Field | undefined {
  if (name.require() && !volumes.has(name.text)) name.notFound();
  return volumes.get(name.text);
}

function refuseShared(fields: readonly Field[]): void {
  for (const field of repeated(fields)) field.invalid('must be unique');
}

function checkSubPath(mount: Field): void {
  const [path, expression] = [mount.get('subPath'), mount.get('subPathExpr')];
  path.ifGiven(descendingPath);
  if (expression.ifGiven(descendingPath) && !path.isEmpty && !expression.isEmpty) {
    expression.invalid('subPathExpr and subPath are mutually exclusive', { against: [path] });
  }
}

function checkPropagation(mount: Field, container: Field): void {
  const [propagation, recursive] = [mount.get('mountPropagation').or('None'), mount.get('recursiveReadOnly')];
  propagation.oneOf(['Bidirectional', 'HostToContainer', 'None']);
  if (propagation.text === 'Bidirectional' && !container.get('securityContext', 'privileged').isTrue) {
    propagation.forbidden('Bidirectional mount propagation is available only to privileged containers', {
      against: [container.get('securityContext', 'privileged')],
    });
  }
  if (!isKept(recursive, 'RecursiveReadOnlyMounts') || !recursive.oneOf(['Disabled', 'Enabled', 'IfPossible'])) return;
  if (recursive.text === 'Disabled') return;
  if (!mount.get('readOnly').isTrue)
    recursive.forbidden('may only be specified when readOnly is true', { against: [mount.get('readOnly')] });
  else if (propagation.text !== 'None') {
    recursive.forbidden('may only be specified when mountPropagation is None or not specified', {
      against: [propagation],
    });
  }
}

function checkDevices(devices: Field, mounts: readonly Field[], volumes: Volumes): void {
  for (const device of devices.items) {
    const [name, path] = [device.get('name'), device.get('devicePath')];
    const volume = findVolume(name, volumes);
    if (volume && isDropped(volume)) name.notFound();
    else if (volume?.setAmong(['persistentVolumeClaim', 'ephemeral']).length === 0) {
      name.invalid('can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode');
    } else if (mounts.some((mount) => mount.get('name').text === name.text)) {
      name.invalid('must not already exist in volumeMounts');
    }
    if (!path.require()) continue;
    path.must((text) => noBacksteps(text) && "can not contain backsteps ('..')");
    if (mounts.some((mount) => mount.get('mountPath').text === path.text)) {
      path.invalid('must not already exist as a path in volumeMounts');
    }
  }
  refuseShared(each(devices, 'name'));
  refuseShared(each(devices, 'devicePath'));
}
