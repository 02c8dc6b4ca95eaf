// One scenario's own corner of a shared cluster: a namespace, and nodes, classes and volumes named after it.
import { ok, waitFor } from '../control-plane';
import { claim, claimSpec, HOST, workload } from '../scheduling/generate';
import { isPlaced, refusalOf } from '../scheduling/stage';
import { PROVISIONER } from './stand-ins';

export const eventually = (what, check) => waitFor(what, check, { timeout: 150_000, interval: 2000 });

export const asking = (cpu) => ({ containers: [{ name: 'app', image: 'app', resources: { requests: { cpu } } }] });
export const mounting = (claimName) => ({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }] });

export function sceneOn({ api, list }, name) {
  const add = async (object) => ({ ...object, ...(await ok(api.create(object))) });
  const patch = (object, change) => ok(api.patch(object, change));
  const phase = (object, wanted) =>
    eventually(`${name}: ${wanted}`, async () => (await api.get(object)).body.status?.phase === wanted);
  const podSpec = (more) => ({
    containers: [{ name: 'app', image: 'app' }],
    ...more,
    nodeSelector: { pool: name, ...more?.nodeSelector },
  });
  const inNamespace = (kind, own, spec) =>
    add({ apiVersion: 'v1', kind, metadata: { name: own, namespace: name }, spec });

  return {
    name,
    api,
    add,
    patch,
    phase,
    inNamespace,
    list: (kind) => list(kind, name),
    remove: (object) => ok(api.delete(object)),
    removePod: (pod) => ok(api.delete({ apiVersion: 'v1', kind: 'Pod', metadata: { name: pod, namespace: name } })),
    label: (labels) => patch({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } }, { metadata: { labels } }),
    /** Until this many pods run, and this many more have been turned down by the scheduler. */
    pods: (running, pending = 0) =>
      eventually(`${name}: ${running} running and ${pending} Pending pods`, async () => {
        const pods = await list('Pod', name);
        const isRunning = ({ status, metadata }) => status.phase === 'Running' && !metadata.deletionTimestamp;
        const refused = pods.filter((pod) => !isPlaced(pod) && refusalOf(pod));
        return (
          pods.length === running + pending && pods.filter(isRunning).length === running && refused.length === pending
        );
      }),
    node: (letter = 'a', { cpu = '4', labels = {}, ...spec } = {}) =>
      add({
        apiVersion: 'v1',
        kind: 'Node',
        metadata: { name: `${name}-${letter}`, labels: { [HOST]: `${name}-${letter}`, pool: name, ...labels } },
        spec,
        status: { allocatable: { cpu, memory: '8Gi', pods: '110' } },
      }),
    pod: (more) => inNamespace('Pod', 'web', podSpec(more)),
    /** @param more Of the pod's spec. @param own Of the workload's. */
    workload(kind, replicas, more = {}, own = {}) {
      const base = workload(kind, 'web', name, podSpec(more), replicas);
      if (kind !== 'Job') {
        const ordinary = { DaemonSet: {}, StatefulSet: { replicas, podManagementPolicy: 'OrderedReady' } }[kind];
        return add({ ...base, spec: { ...base.spec, ...(ordinary ?? { replicas }), ...own } });
      }
      const template = { spec: { ...podSpec(more), restartPolicy: 'Never' } };
      return add({ ...base, apiVersion: 'batch/v1', spec: { template, ...own } });
    },
    async quota(hard) {
      const quota = await inNamespace('ResourceQuota', 'team', { hard });
      await eventually(`${name}: the quota`, async () => (await api.get(quota)).body.status?.used);
    },
    provisionedClass: (className = name) =>
      add({
        apiVersion: 'storage.k8s.io/v1',
        kind: 'StorageClass',
        metadata: { name: className },
        provisioner: PROVISIONER,
      }),
    async volume(spec = {}, suffix = 'pv', labels = {}) {
      const volume = await add({
        apiVersion: 'v1',
        kind: 'PersistentVolume',
        metadata: { name: `${name}-${suffix}`, labels },
        spec: {
          storageClassName: name,
          accessModes: ['ReadWriteOnce'],
          capacity: { storage: '1Gi' },
          csi: { driver: PROVISIONER, volumeHandle: `${name}-${suffix}` },
          ...spec,
        },
      });
      await phase(volume, spec.claimRef?.uid ? 'Released' : 'Available');
      return volume;
    },
    claim: (spec = {}, claimName = 'data') => add(claim(name, claimSpec(name, spec), claimName)),
    template: (spec = {}) => ({ volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec(name, spec) }] }),
  };
}
