import { stringAt } from '../../../data';
import { KnownCluster } from '../../../kubernetes/cluster/known-cluster';
import type { LiveKind, Query } from '../../../kubernetes/cluster/resources';
import type { StuckList } from '../../../protocol';
import { Kubectl } from '../../../commands/kubectl';
import { joinedReasons, quote } from '../../../model/wording';
import type { ClusterReader } from '../../client/reader';
import { stuckClaims } from './claims';
import { Inquiry } from './inquiry';
import { stuckPods } from './pods';
import { MAKER_KINDS, stuckWorkloads } from './workloads';

const CLUSTER_WIDE = [
  'Node',
  'Namespace',
  'PersistentVolume',
  'StorageClass',
  'PriorityClass',
  'RuntimeClass',
] as const;
const NAMESPACED = ['PersistentVolumeClaim', 'ResourceQuota', 'LimitRange', 'ServiceAccount', ...MAKER_KINDS] as const;

export const STUCK_KINDS: readonly LiveKind[] = [...CLUSTER_WIDE, ...NAMESPACED, 'Pod', 'Event'];

export interface Question {
  /** The name of the context or the dump. */
  label: string;
  /** For kubectl, in the commands that are offered. */
  flags: readonly string[];
  namespace?: string;
}

export class NothingListed extends Error {
  constructor(readonly known: KnownCluster) {
    super(`Neither pods, claims nor workloads could be read. ${joinedReasons(known.lacks())}`);
  }
}

export async function readStuck(
  reader: ClusterReader,
  { label, flags, namespace }: Question,
): Promise<StuckList & { known: KnownCluster }> {
  const known = new KnownCluster();
  const queries: Query[] = [
    ...CLUSTER_WIDE.map((kind) => ({ kind })),
    ...NAMESPACED.map((kind) => ({ kind, namespace })),
    // The pods of other namespaces take room too.
    { kind: 'Pod' },
    { kind: 'Event', namespace, fields: { type: 'Warning' } },
  ];
  const [version] = await Promise.all([
    reader.call('version').catch(() => undefined),
    ...queries.map((query) => reader.readInto(known, query)),
  ]);
  if (namespace && !known.knows('Pod')) await reader.readInto(known, { kind: 'Pod', namespace });
  if (!['Pod', 'PersistentVolumeClaim', ...MAKER_KINDS].some((kind) => known.hasListed(kind as LiveKind)))
    throw new NothingListed(known);

  const namespaces = known.objects('Namespace').flatMap((each) => stringAt(each, 'metadata', 'name') ?? []);
  if (namespace && known.knows('Namespace') && !namespaces.includes(namespace))
    throw new Error(`There is no namespace ${quote(namespace)}.`);

  const knownKinds = STUCK_KINDS.filter((kind) => known.knows(kind, kind === 'Pod' ? undefined : namespace));
  const inquiry = new Inquiry(known, { context: label, version, knownKinds }, new Kubectl(flags));
  const stuck = [...stuckClaims(inquiry), ...stuckWorkloads(inquiry), ...stuckPods(inquiry)]
    .filter((entry) => namespace === undefined || entry.namespace === namespace)
    .sort((a, b) => a.namespace.localeCompare(b.namespace));
  return { stuck, unknown: known.unknown(), known };
}
