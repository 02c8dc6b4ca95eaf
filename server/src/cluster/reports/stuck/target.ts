// One object, named as for kubectl, and what belongs to it.
import { select, stringAt } from '../../../data';
import type { KnownCluster } from '../../../kubernetes/cluster/known-cluster';
import type { LiveKind } from '../../../kubernetes/cluster/resources';
import { namespaceOf } from '../../../kubernetes/disruption/census';
import { readPod } from '../../../kubernetes/disruption/running-pod';
import type { Stuck } from '../../../protocol';
import { quote } from '../../../model/wording';

const SHORT_NAMES = {
  Pod: 'po',
  PersistentVolumeClaim: 'pvc',
  Deployment: 'deploy',
  StatefulSet: 'sts',
  DaemonSet: 'ds',
  ReplicaSet: 'rs',
  Job: 'job',
};

export interface Target {
  kind: LiveKind;
  name: string;
}

export function parseTarget(text: string): Target {
  const [, type = '', name] = /^([a-z]+)(?:\.[a-z0-9.]+)?\/([^/]+)$/i.exec(text) ?? [];
  const [kind] =
    Object.entries(SHORT_NAMES).find(([long, short]) => new RegExp(`^(${long}s?|${short})$`, 'i').test(type)) ?? [];
  if (!kind || !name)
    throw new Error(`${quote(text)} is not KIND/NAME. The kinds are pod, pvc, deploy, sts, ds, rs and job.`);
  return { kind: kind as LiveKind, name };
}

/** The object's own entry, those of its pods, and those of the claims that they wait for. */
export function about(
  { kind, name }: Target,
  namespace: string | undefined,
  stuck: Stuck[],
  known: KnownCluster,
): Stuck[] {
  const isInPlace = (other: string): boolean => namespace === undefined || other === namespace;
  const pods = known
    .objects('Pod')
    .map(readPod)
    .filter(
      (pod) =>
        isInPlace(pod.namespace) &&
        [{ kind: 'Pod', name: pod.name }, pod.workload, pod.controller].some(
          (each) => each?.kind === kind && each.name === name,
        ),
    );
  const exists =
    pods.length > 0 ||
    known.objects(kind).some((each) => isInPlace(namespaceOf(each)) && stringAt(each, 'metadata', 'name') === name);
  if (!exists) {
    const where = namespace ? ` in the namespace ${quote(namespace)}` : '';
    throw new Error(
      known.hasListed(kind) ? `There is no ${kind} ${quote(name)}${where}.` : `No ${kind} could be read.`,
    );
  }
  const related = new Set(
    pods.flatMap((pod) => [
      `Pod ${pod.namespace}/${pod.name}`,
      ...select(pod.spec, 'volumes.*.persistentVolumeClaim.claimName').map(
        ({ value }) => `PersistentVolumeClaim ${pod.namespace}/${value}`,
      ),
    ]),
  );
  return stuck.flatMap((entry) => {
    if (entry.kind === kind && entry.name === name) return entry;
    const own = (entry.pods ?? [entry.name]).filter((each) => related.has(`${entry.kind} ${entry.namespace}/${each}`));
    return own.length > 0 ? { ...entry, name: own[0]!, pods: entry.pods && own } : [];
  });
}
