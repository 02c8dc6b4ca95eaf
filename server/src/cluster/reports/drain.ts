import { listAt, mapAt, stringAt, type ValueMap } from '../../data';
import { KnownCluster } from '../../kubernetes/cluster/known-cluster';
import type { LiveKind } from '../../kubernetes/cluster/resources';
import { Census, namespaceOf } from '../../kubernetes/disruption/census';
import { previewDrain, type DrainPreview } from '../../kubernetes/disruption/drain';
import { parseSelector } from '../../kubernetes/selector-text';
import { matchesSelector } from '../../kubernetes/selectors';
import { DEFAULT_VERSION, parseVersion } from '../../kubernetes/version';
import { quote } from '../../model/wording';
import type { ClusterReader } from '../client/reader';

export interface DrainReport extends DrainPreview {
  /** The first of `nodes`. */
  node: string;
  nodes: string[];
  /** What could not be read, as sentences. */
  unknown: string[];
}

/** Those that are named, and those that the selector picks. */
export interface ChosenNodes {
  nodes: readonly string[];
  selector?: string;
}

/** Past this many, one request for all namespaces is cheaper. */
const MOST_NAMESPACES_APART = 8;

const nameOf = (object: ValueMap): string => stringAt(object, 'metadata', 'name') ?? '';

function choose({ nodes, selector }: ChosenNodes, all: ValueMap[]): string[] {
  const missing = nodes.find((name) => !all.some((node) => nameOf(node) === name));
  if (missing !== undefined) throw new Error(`There is no node ${quote(missing)}.`);
  if (selector === undefined) return [...new Set(nodes)];
  const parsed = parseSelector(selector);
  if (!parsed) throw new Error(`${quote(selector)} is not a label selector. Write it like pool=spot,zone!=a.`);
  const picked = all.filter((node) => matchesSelector(parsed, mapAt(node, 'metadata', 'labels'))).map(nameOf);
  if (picked.length === 0) throw new Error(`No node has the labels ${quote(selector)}.`);
  return [...new Set([...nodes, ...picked])];
}

/** Every node and pod, and the rest only for the namespaces that have a pod on the chosen nodes, or on any. */
export async function readCensus(
  reader: ClusterReader,
  chosen: ChosenNodes | undefined,
  isDump: boolean,
): Promise<{ census: Census; nodes: string[]; unknown: string[] }> {
  const [known, optional] = [new KnownCluster(), new KnownCluster()];
  known.setList({ kind: 'Node' }, await reader.call('list', { kind: 'Node' }));
  const nodes = chosen ? choose(chosen, known.objects('Node')) : known.objects('Node').map(nameOf);
  // Without pods there is nothing to preview, so a refusal of them is an error.
  const [pods, version] = await Promise.all([
    reader.call('list', { kind: 'Pod' }),
    reader.call('version').catch(() => undefined),
  ]);
  known.setList({ kind: 'Pod' }, pods);

  const names = new Set(nodes);
  const leaving = pods.filter((pod) => names.has(stringAt(pod, 'spec', 'nodeName') ?? ''));
  async function read(into: KnownCluster, kind: LiveKind, of: ValueMap[]): Promise<void> {
    const namespaces = [...new Set(of.map(namespaceOf))];
    const whole = new KnownCluster();
    if (namespaces.length > MOST_NAMESPACES_APART) await reader.readInto(whole, { kind });
    if (whole.knows(kind)) into.setList({ kind }, whole.objects(kind));
    // A role may grant a kind in some namespaces only.
    else for (const namespace of namespaces) await reader.readInto(into, { kind, namespace });
  }
  const mounting = leaving.filter((pod) =>
    listAt(pod, 'spec', 'volumes').some((volume) => mapAt(volume, 'persistentVolumeClaim')),
  );
  await Promise.all([
    read(known, 'Service', leaving),
    read(known, 'PodDisruptionBudget', leaving),
    read(known, 'PersistentVolumeClaim', mounting),
    mounting.length > 0 && reader.readInto(known, { kind: 'PersistentVolume' }),
    read(optional, 'Deployment', leaving),
    read(optional, 'StatefulSet', leaving),
    read(optional, 'ResourceQuota', leaving),
    reader.readInto(optional, { kind: 'Namespace' }),
  ]);
  // They tell only of a nodeName in a template and of admission, so their lack is not worth a line.
  for (const kind of ['Deployment', 'StatefulSet', 'Namespace', 'ResourceQuota'] as const)
    known.setList({ kind }, optional.objects(kind));

  // Without -A, kubectl saves every node and the pods of one namespace.
  const [only, other] = new Set(pods.map(namespaceOf));
  const doubts =
    isDump && other === undefined
      ? [`The dump has pods of the namespace ${quote(only)} only. Was it saved with -A?`]
      : [];
  const census = new Census(known, parseVersion(version) ?? DEFAULT_VERSION);
  return { census, nodes, unknown: [...doubts, ...known.unknown()].sort() };
}

export async function readDrain(reader: ClusterReader, chosen: ChosenNodes, isDump: boolean): Promise<DrainReport> {
  const { census, nodes, unknown } = await readCensus(reader, chosen, isDump);
  return { node: nodes[0]!, nodes, ...previewDrain(census, nodes, Date.now()), unknown };
}
