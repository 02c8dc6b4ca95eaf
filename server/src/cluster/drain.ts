import { previewDrain, type DrainPreview } from '../kubernetes/drain';
import { readPod } from '../kubernetes/running-pod';
import { quote } from '../rules/wording';
import type { ValueMap } from '../data';
import type { ClusterReader } from './reader';
import type { Kind } from './resources';

export interface DrainReport extends DrainPreview {
  node: string;
  /** What could not be read. The preview takes no account of it. */
  unknown: string[];
}

const NAMESPACES_AT_ONCE = 4;

/** Reads only the namespaces that have a pod on the node. */
export async function readDrain(reader: ClusterReader, name: string): Promise<DrainReport> {
  const [node] = await reader.call('list', { kind: 'Node', fields: { 'metadata.name': name } });
  if (!node) throw new Error(`There is no node ${quote(name)}.`);
  const onNode = await reader.call('list', { kind: 'Pod', fields: { 'spec.nodeName': name } });
  const waiting = [...new Set(onNode.map((pod) => readPod(pod).namespace))];

  const unknown = new Set<string>();
  const found: Partial<Record<Kind, ValueMap[][]>> = {};
  const work = async (): Promise<void> => {
    for (let namespace = waiting.pop(); namespace !== undefined; namespace = waiting.pop()) {
      for (const kind of ['Pod', 'Service', 'PodDisruptionBudget'] as const) {
        const objects = await reader.listIfAllowed({ kind, namespace }, unknown);
        (found[kind] ??= []).push(objects ?? []);
      }
    }
  };
  await Promise.all(Array.from({ length: NAMESPACES_AT_ONCE }, work));
  const all = (kind: Kind): ValueMap[] => found[kind]?.flat() ?? [];
  const preview = previewDrain({
    node,
    pods: all('Pod'),
    services: all('Service'),
    budgets: all('PodDisruptionBudget'),
    now: Date.now(),
  });
  return { node: name, ...preview, unknown: [...unknown] };
}
