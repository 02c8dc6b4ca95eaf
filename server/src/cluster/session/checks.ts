import type { ClusterLink } from '../../analysis/cluster-link';
import type { Lack } from '../../kubernetes/cluster/lacks';
import { KnownCluster } from '../../kubernetes/cluster/known-cluster';
import type { ClusterReader } from '../client/reader';
import { queriesFor } from './needs';

/**
 * Brings into the index, once, what the rules need of a cluster for the files that `loadFiles` loads. Renders need the
 * version, so that comes first. Returns what could not be read.
 */
export async function loadClusterChecks(
  link: ClusterLink,
  reader: ClusterReader,
  context: string,
  loadFiles: () => Promise<void>,
): Promise<Lack[]> {
  const known = new KnownCluster();
  const [version] = await Promise.all([
    reader.call('version').catch(() => undefined),
    reader.readInto(known, { kind: 'Node' }),
  ]);
  link.setCluster({ context, version, knownKinds: [] });
  await loadFiles();
  const kinds = new Set(link.objects().map(({ kind }) => kind));
  const queries = queriesFor(kinds).filter(({ kind }) => kind !== 'Node');
  await Promise.all(queries.map((query) => reader.readInto(known, query)));
  link.setCluster({ context, version, knownKinds: known.knownKinds() });
  link.applyLive({ changed: [...known.objects('Node'), ...queries.flatMap(({ kind }) => known.objects(kind))] });
  return known.lacks();
}
