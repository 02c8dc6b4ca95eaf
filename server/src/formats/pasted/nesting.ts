// Gives a manifest its indentation back, where the names of its keys leave only one way to nest them.
import type { Line } from './lines';

/** The keys that each key holds. `*` is any key that no outer one takes. */
const CHILDREN = new Map(
  Object.entries({
    '': 'apiVersion kind metadata spec status provisioner parameters reclaimPolicy volumeBindingMode allowVolumeExpansion',
    metadata: 'name namespace labels annotations finalizers uid resourceVersion creationTimestamp selfLink',
    spec: `accessModes capacity claimRef mountOptions persistentVolumeReclaimPolicy storageClassName volumeMode volumeName
      resources selector hostPath local nfs csi nodeAffinity minAvailable maxUnavailable replicas template containers
      volumes hostNetwork dnsPolicy dnsConfig restartPolicy`,
    status: 'phase',
    template: 'metadata spec',
    capacity: 'storage',
    claimRef: 'apiVersion kind name namespace uid resourceVersion',
    resources: 'requests limits',
    requests: 'storage cpu memory',
    limits: 'storage cpu memory',
    selector: 'matchLabels',
    hostPath: 'path type',
    local: 'path fsType',
    nfs: 'path server readOnly',
    csi: 'driver volumeHandle fsType readOnly volumeAttributes',
    nodeAffinity: 'required',
    required: 'nodeSelectorTerms',
    nodeSelectorTerms: 'matchExpressions',
    matchExpressions: 'key operator values',
    containers: 'name image imagePullPolicy command args ports env resources volumeMounts',
    ports: 'name containerPort protocol',
    env: 'name value',
    volumeMounts: 'name mountPath subPath readOnly',
    volumes: 'name persistentVolumeClaim',
    persistentVolumeClaim: 'claimName',
    dnsConfig: 'nameservers searches options',
    options: 'name value',
    labels: '*',
    annotations: '*',
    matchLabels: '*',
    parameters: '*',
    volumeAttributes: '*',
  }).map(([key, children]) => [key, children.split(/\s+/)]),
);
const LISTS_OF_MAPS = new Set(
  'nodeSelectorTerms matchExpressions containers ports env volumeMounts volumes options'.split(' '),
);
const STEP = 4;

interface Level {
  key: string;
  seen: Set<string>;
}

/** The indentation of each line, or undefined if any line could stand in two places, or in none. */
export function indentationOf(lines: Line[]): number[] | undefined {
  const open: Level[] = [{ key: '', seen: new Set() }];
  const indents: number[] = [];
  for (const { text } of lines) {
    const [, dash, key, value] = /^(- )?(?:([\w./-]+):(\s.*|$))?/.exec(text)!;
    if (text === '' || text.startsWith('#')) indents.push(0);
    else if (key === undefined) {
      if (!dash || CHILDREN.has(open.at(-1)!.key)) return undefined;
      indents.push((open.length - 1) * STEP);
    } else {
      const depth = depthOf(key, dash !== undefined, open);
      if (depth === undefined) return undefined;
      open.length = depth + 1;
      if (dash) open[depth]!.seen.clear();
      open[depth]!.seen.add(key);
      if (/^\s*(#|$)/.test(value!)) open.push({ key, seen: new Set() });
      indents.push(depth * STEP - (dash?.length ?? 0));
    }
  }
  return indents;
}

function depthOf(key: string, startsItem: boolean, open: Level[]): number | undefined {
  const takes = (level: Level): boolean =>
    (CHILDREN.get(level.key)?.includes(key) ?? false) &&
    (startsItem ? LISTS_OF_MAPS.has(level.key) : !level.seen.has(key));
  const innermost = open.at(-1)!;
  // A key that was just opened holds at least one thing.
  const candidates = innermost.seen.size === 0 && CHILDREN.has(innermost.key) ? [innermost] : open;
  const claimants = candidates.filter(takes);
  if (claimants.length > 0) return claimants.length === 1 ? open.indexOf(claimants[0]!) : undefined;
  return !startsItem && CHILDREN.get(innermost.key)?.includes('*') ? open.length - 1 : undefined;
}
