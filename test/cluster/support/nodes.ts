import { createHash } from 'node:crypto';

const HEALTHY = { MemoryPressure: 'False', DiskPressure: 'False', PIDPressure: 'False', Ready: 'True' };

export function conditions(overrides = {}, heartbeat = '2025-01-01T00:00:00Z') {
  return Object.entries({ ...HEALTHY, ...overrides }).map(([type, status]) => ({
    type,
    status,
    lastHeartbeatTime: heartbeat,
    lastTransitionTime: '2025-01-01T00:00:00Z',
    reason: `Kubelet${type}`,
    message: `kubelet reports that ${type} is ${status}`,
  }));
}

/** A healthy Node. The API server keeps the status that it is created with. */
export function node(name, internalIP, { externalIP, labels, annotations, spec } = {}) {
  const addresses = Object.entries({ InternalIP: internalIP, ExternalIP: externalIP, Hostname: name })
    .filter(([, address]) => address)
    .map(([type, address]) => ({ type, address }));
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels, annotations },
    spec,
    status: { addresses, conditions: conditions(), nodeInfo: { kubeletVersion: 'v1.34.3' } },
  };
}

const digest = (text) => createHash('sha256').update(text).digest('hex');

// A kubelet reports up to 50 images, and they are most of a node's bytes.
const IMAGES = Array.from({ length: 50 }, (_, index) => {
  const name = `registry.example/team/service-${index}`;
  return { names: [`${name}@sha256:${digest(name)}`, `${name}:v1.${index}.0`], sizeBytes: 20_000_000 + index };
});

/** A node as large as a cloud's kubelet reports it. Each index has a private address of its own. */
export function fullSizedNode(index) {
  const name = `node-${String(index).padStart(5, '0')}`;
  const zone = `region-1${'abc'[index % 3]}`;
  const id = digest(name);
  const resources = { cpu: '8', 'ephemeral-storage': '104845292Ki', 'hugepages-2Mi': '0', memory: '32Gi', pods: '110' };
  const base = node(
    name,
    `10.${1 + Math.floor(index / 62_500)}.${Math.floor(index / 250) % 250}.${1 + (index % 250)}`,
    {
      labels: {
        'beta.kubernetes.io/arch': 'amd64',
        'beta.kubernetes.io/os': 'linux',
        'kubernetes.io/arch': 'amd64',
        'kubernetes.io/os': 'linux',
        'kubernetes.io/hostname': name,
        'node-role.kubernetes.io/worker': '',
        'node.kubernetes.io/instance-type': 'general-8',
        'topology.kubernetes.io/region': 'region-1',
        'topology.kubernetes.io/zone': zone,
        pool: `pool-${index % 20}`,
      },
      annotations: {
        'csi.volume.kubernetes.io/nodeid': JSON.stringify({ 'disk.csi.example': id.slice(0, 17) }),
        'node.alpha.kubernetes.io/ttl': '0',
        'volumes.kubernetes.io/controller-managed-attach-detach': 'true',
      },
      spec: { providerID: `example:///${zone}/${id.slice(0, 17)}` },
    },
  );
  const nodeInfo = {
    ...base.status.nodeInfo,
    architecture: 'amd64',
    bootID: id.slice(0, 32),
    containerRuntimeVersion: 'containerd://2.1.4',
    kernelVersion: '6.12.0',
    machineID: id.slice(32),
    operatingSystem: 'linux',
    osImage: 'Debian GNU/Linux 13',
    systemUUID: id.slice(16, 48),
  };
  return {
    ...base,
    status: {
      ...base.status,
      nodeInfo,
      capacity: resources,
      allocatable: resources,
      daemonEndpoints: { kubeletEndpoint: { Port: 10250 } },
      images: IMAGES,
    },
  };
}
