// The sources that name storage outside the pod. Most of them stand in a PersistentVolume too.
// Follows pkg/apis/core/validation/validation.go: validateVolumeSource, ValidateCSIDriverName.
import type { Field } from '../field';
import { dnsLabel, dnsSubdomain, type Format } from '../formats';
import { descendingPath, noBacksteps } from './paths';

const HOST_PATH_TYPES = [
  '',
  'BlockDevice',
  'CharDevice',
  'Directory',
  'DirectoryOrCreate',
  'File',
  'FileOrCreate',
  'Socket',
];
const ISCSI_NAMES = new Map([
  ['iqn', /iqn\.\d{4}-\d{2}\.[A-Za-z0-9.-]+:[^,;*&$|\t\n\f\r ]+$/],
  ['eui', /^eui.[A-Za-z0-9]{16}$/],
  ['naa', /^naa.[A-Za-z0-9]{32}$/],
]);
const HOST_AND_PORT = /^(\[[^[\]]*\]|[^:[\]]*):[^:[\]]*$/;
const REGISTRY_FORM = 'must be a host:port pair or multiple pairs separated by commas';
const MANAGED_DISK = '/subscriptions/{sub-id}/resourcegroups/{group-name}/providers/microsoft.compute/disks/{disk-id}';
const BLOB_DISK = 'https://{account-name}.blob.windows.net/{container-name}/{disk-name}.vhd';

const iscsiName: Format = (text) => {
  const form = ISCSI_NAMES.get(text.slice(0, 3));
  if (!form) return 'must be valid format starting with iqn, eui, or naa';
  return form.test(text) ? undefined : 'must be valid format';
};

const driverOption: Format = (text) =>
  /^([^/]*\.)?(kubernetes|k8s)\.io(\/|$)/i.test(text) ? 'kubernetes.io and k8s.io namespaces are reserved' : undefined;

function requireAll(source: Field, ...keys: string[]): void {
  for (const key of keys) source.get(key).require();
}

function requireSecretName(reference: Field): boolean {
  return reference.isSet && reference.get('name').require();
}

function checkPartitioned(disk: Field, idKey: string): void {
  disk.get(idKey).require();
  disk.get('partition').between(0, 255, 'must be between 1 and 255, inclusive');
}

export function checkCsiDriverName(name: Field): void {
  if (name.require() && name.atMostBytes(63)) name.must((text) => dnsSubdomain(text.toLowerCase()));
}

/** By their key in a pod's volume. Each takes the source itself. */
export const VOLUME_SOURCES = {
  hostPath(source: Field): void {
    if (source.get('path').require()) source.get('path').must(noBacksteps);
    source.get('type').oneOf(HOST_PATH_TYPES);
  },
  gitRepo(source: Field): void {
    source.get('repository').require();
    source.get('directory').must(descendingPath);
  },
  gcePersistentDisk: (source: Field): void => checkPartitioned(source, 'pdName'),
  awsElasticBlockStore: (source: Field): void => checkPartitioned(source, 'volumeID'),
  nfs(source: Field): void {
    const path = source.get('path');
    source.get('server').require();
    if (path.require()) path.must((text) => (text.startsWith('/') ? undefined : 'must be an absolute path'));
  },
  iscsi(source: Field): void {
    const [iqn, initiator, secret] = [source.get('iqn'), source.get('initiatorName'), source.get('secretRef')];
    source.get('targetPortal').require();
    if (iqn.require()) iqn.must(iscsiName);
    if (initiator.isSet) initiator.must(iscsiName);
    source.get('lun').between(0, 255);
    if (!secret.isSet && (source.get('chapAuthDiscovery').isTrue || source.get('chapAuthSession').isTrue)) {
      secret.required();
    }
  },
  glusterfs: (source: Field): void => requireAll(source, 'endpoints', 'path'),
  flocker(source: Field): void {
    const [name, uuid] = [source.get('datasetName'), source.get('datasetUUID')];
    if (name.isEmpty && uuid.isEmpty) source.required('one of datasetName and datasetUUID is required');
    if (!name.isEmpty && !uuid.isEmpty) uuid.invalid('datasetName and datasetUUID can not be specified simultaneously');
    name.must((text) => (text.includes('/') ? "must not contain '/'" : undefined));
  },
  persistentVolumeClaim: (source: Field): void => requireAll(source, 'claimName'),
  rbd: (source: Field): void => requireAll(source, 'monitors', 'image'),
  cinder(source: Field): void {
    source.get('volumeID').require();
    requireSecretName(source.get('secretRef'));
  },
  cephfs: (source: Field): void => requireAll(source, 'monitors'),
  quobyte(source: Field): void {
    const [registry, tenant] = [source.get('registry'), source.get('tenant')];
    source.get('volume').require();
    if (registry.require(REGISTRY_FORM)) {
      registry.must((text) => (text.split(',').every((pair) => HOST_AND_PORT.test(pair)) ? undefined : REGISTRY_FORM));
    }
    if (Buffer.byteLength(tenant.text) > 64) {
      tenant.refuse('Required value: must be a UUID and may not exceed a length of 64 characters');
    }
  },
  fc(source: Field): void {
    const [targets, ids, lun] = [source.get('targetWWNs'), source.get('wwids'), source.get('lun')];
    if (targets.isEmpty) {
      if (ids.isEmpty) targets.required('must specify either targetWWNs or wwids, but not both');
    } else if (!ids.isEmpty) targets.invalid('targetWWNs and wwids can not be specified simultaneously');
    else if (lun.isSet) lun.between(0, 255);
    else lun.required('lun is required if targetWWNs is specified');
  },
  flexVolume(source: Field): void {
    source.get('driver').require();
    for (const option of source.get('options').entries) option.key.must(driverOption);
  },
  azureFile: (source: Field): void => requireAll(source, 'secretName', 'shareName'),
  vsphereVolume: (source: Field): void => requireAll(source, 'volumePath'),
  photonPersistentDisk: (source: Field): void => requireAll(source, 'pdID'),
  portworxVolume: (source: Field): void => requireAll(source, 'volumeID'),
  azureDisk(source: Field): void {
    const [kind, uri] = [source.get('kind').or('Shared'), source.get('diskURI')];
    source.get('diskName').require();
    source.get('cachingMode').or('ReadWrite').oneOf(['None', 'ReadOnly', 'ReadWrite']);
    const isKindKnown = kind.oneOf(['Dedicated', 'Managed', 'Shared']);
    if (!uri.require() || !isKindKnown) return;
    const [start, form] = kind.text === 'Managed' ? ['/subscriptions/', MANAGED_DISK] : ['https://', BLOB_DISK];
    if (!uri.text.startsWith(start)) {
      uri.refuse(`Unsupported value: ${JSON.stringify(uri.text)}: supported values: "${form}"`);
    }
  },
  storageos(source: Field): void {
    if (source.get('volumeName').require()) source.get('volumeName').must(dnsLabel);
    source.get('volumeNamespace').ifGiven(dnsLabel);
    requireSecretName(source.get('secretRef'));
  },
  scaleIO: (source: Field): void => requireAll(source, 'gateway', 'system', 'volumeName'),
  csi(source: Field): void {
    const secret = source.get('nodePublishSecretRef');
    checkCsiDriverName(source.get('driver'));
    if (requireSecretName(secret)) secret.get('name').must(dnsSubdomain);
  },
};
