// The two programs that a control plane alone lacks.
import { setTimeout as sleep } from 'node:timers/promises';
import { isPlaced } from '../scheduling/stage';

export const PROVISIONER = 'disk.example.com';
const READY = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };

/** A kubelet, as far as starting a pod and ending one that is being deleted. */
async function kubelet({ api, list }) {
  const pods = (await list('Pod')).filter(isPlaced);
  await Promise.all(
    pods.map((pod) => {
      if (pod.metadata.deletionTimestamp) return api.delete(pod, { gracePeriodSeconds: '0' });
      return pod.status.phase === 'Pending' && api.status(pod, READY);
    }),
  );
}

/** It makes a volume when the volume controller asks for one. Like real ones, it refuses a selector. */
async function provisioner({ api, list }) {
  for (const { metadata, spec } of await list('PersistentVolumeClaim')) {
    const isAsked = metadata.annotations?.['volume.kubernetes.io/storage-provisioner'] === PROVISIONER;
    if (!isAsked || spec.volumeName || spec.selector || metadata.deletionTimestamp) continue;
    const { name, namespace, uid } = metadata;
    await api.create({
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      metadata: { name: `pvc-${uid}`, annotations: { 'pv.kubernetes.io/provisioned-by': PROVISIONER } },
      spec: {
        accessModes: spec.accessModes,
        storageClassName: spec.storageClassName,
        capacity: spec.resources.requests,
        persistentVolumeReclaimPolicy: 'Delete',
        claimRef: { name, namespace, uid },
        csi: { driver: PROVISIONER, volumeHandle: uid },
      },
    });
  }
}

/** Returns what stops them. */
export function startStandIns(stage) {
  let isOn = true;
  const running = (async () => {
    while (isOn) await Promise.all([kubelet(stage), provisioner(stage), sleep(1000)]);
  })();
  return () => ((isOn = false), running);
}
