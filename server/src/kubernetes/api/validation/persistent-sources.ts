// The sources of a PersistentVolume, where they differ from those of a pod's volume.
// Follows pkg/apis/core/validation/validation.go: ValidatePersistentVolumeSpec, validateCSIPersistentVolumeSource,
//   validateLocalVolumeSource, validatePVSecretReference.
import type { Field } from './field';
import { dnsLabel, dnsSubdomain } from './formats';
import { noBacksteps } from './pod/paths';
import { checkCsiDriverName, VOLUME_SOURCES } from './pod/volume-sources';

const CSI_SECRETS = [
  'controllerPublishSecretRef',
  'controllerExpandSecretRef',
  'nodePublishSecretRef',
  'nodeExpandSecretRef',
];

const withSecretNamespace =
  (check: (source: Field) => void) =>
  (source: Field): void => {
    check(source);
    if (source.get('secretRef').isSet) source.get('secretRef', 'namespace').require();
  };

export const PERSISTENT_SOURCES: Record<string, (source: Field) => void> = {
  hostPath: VOLUME_SOURCES.hostPath,
  gcePersistentDisk: VOLUME_SOURCES.gcePersistentDisk,
  awsElasticBlockStore: VOLUME_SOURCES.awsElasticBlockStore,
  glusterfs(source) {
    VOLUME_SOURCES.glusterfs(source);
    if (source.get('endpointsNamespace').isSet) source.get('endpointsNamespace').must(dnsLabel);
  },
  flocker: VOLUME_SOURCES.flocker,
  nfs: VOLUME_SOURCES.nfs,
  rbd: VOLUME_SOURCES.rbd,
  quobyte: VOLUME_SOURCES.quobyte,
  cephfs: VOLUME_SOURCES.cephfs,
  iscsi(source) {
    VOLUME_SOURCES.iscsi(source);
    if (source.get('secretRef').isSet) source.get('secretRef', 'name').require();
  },
  cinder: withSecretNamespace(VOLUME_SOURCES.cinder),
  fc: VOLUME_SOURCES.fc,
  flexVolume: VOLUME_SOURCES.flexVolume,
  azureFile(source) {
    VOLUME_SOURCES.azureFile(source);
    if (source.get('secretNamespace').isSet) source.get('secretNamespace').require();
  },
  vsphereVolume: VOLUME_SOURCES.vsphereVolume,
  photonPersistentDisk: VOLUME_SOURCES.photonPersistentDisk,
  portworxVolume: VOLUME_SOURCES.portworxVolume,
  azureDisk: VOLUME_SOURCES.azureDisk,
  scaleIO: VOLUME_SOURCES.scaleIO,
  local(source) {
    if (source.get('path').require()) source.get('path').must(noBacksteps);
  },
  storageos: withSecretNamespace(VOLUME_SOURCES.storageos),
  csi(source) {
    checkCsiDriverName(source.get('driver'));
    source.get('volumeHandle').require();
    for (const secret of source.setAmong(CSI_SECRETS)) {
      if (secret.get('name').require()) secret.get('name').must(dnsSubdomain);
      if (secret.get('namespace').require()) secret.get('namespace').must(dnsLabel);
    }
  },
};

export function checkPersistentSource(spec: Field): void {
  const sources = spec.setAmong(Object.keys(PERSISTENT_SOURCES));
  if (sources.length === 0) spec.required('must specify a volume type');
  for (const [index, source] of sources.entries()) {
    // The server lets a flexVolume stand beside any source that it looks at earlier.
    if (index === 0 || source.name === 'flexVolume') PERSISTENT_SOURCES[source.name]!(source);
    else source.forbidden('may not specify more than 1 volume type', { against: [sources[0]] });
  }
}
