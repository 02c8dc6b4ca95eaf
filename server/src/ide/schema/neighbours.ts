import { at, isUnknown, listAt, mapAt, stringAt, type Value } from '../../data';
import { CLUSTER_SCOPED_KINDS } from '../../kubernetes/kinds';
import { mayShareNamespace } from '../../model/object';
import { nameOf } from '../../model/uris';
import type { IdeContext } from '../context';
import { NameIndex } from '../navigation/name-index';
import type { Site } from './site';

/** An object that the one under the cursor can name. */
export interface Neighbour {
  name: string;
  /** Its declaration, and the patches and generators that add to it. */
  parts: Value[];
  /** Its file or cluster. */
  where: string;
}

const CLUSTER_WIDE = new Set([...CLUSTER_SCOPED_KINDS, 'ClusterRole', 'GatewayClass', 'PriorityClass', 'RuntimeClass']);

/**
 * The objects of a kind in the file's builds or, for a plain file, in the plain files. The nearest come first.
 * @param namespace Set if the reference names one itself.
 */
export function neighboursOf(workspace: IdeContext, site: Site, kind: string, namespace?: string): Neighbour[] {
  const { uri, data, context } = site;
  const isClusterWide = CLUSTER_WIDE.has(kind);
  const written = namespace ?? stringAt(data, 'metadata', 'namespace');
  const wanted = isClusterWide || isUnknown(written) ? undefined : written;

  const builds = workspace.builds.reading(uri);
  const index = builds.length > 0 ? new NameIndex(workspace) : undefined;
  const deployed = builds.flatMap((build) => {
    const { named } = index!.of(build);
    const isSelf = ({ definition }: (typeof named)[number]): boolean =>
      definition.kind.split('.')[0] === site.definition?.kind && definition.name === stringAt(data, 'metadata', 'name');
    const own = wanted ?? (isClusterWide ? undefined : named.find(isSelf)?.member.identity.namespace);
    return named
      .filter(({ definition }) => definition.kind === kind)
      .filter(
        ({ member: { identity, earlier } }) =>
          mayShareNamespace(identity.namespace, own) ||
          (namespace === undefined && wanted !== undefined && identity.namespace === build.namespace) ||
          earlier.some((other) => other.namespace === own),
      )
      .map(({ definition, member }) => ({
        name: definition.name,
        parts: [member.declaration, ...member.changes].map(({ object, base }) => at(object.data, ...base) ?? null),
        where: nameOf(definition.object.origin.uri),
      }));
  });

  const folder = workspace.files.get(uri)?.reading.origin.folder;
  const plain = (builds.length === 0 || isClusterWide ? context.scope.all(kind) : [])
    .filter((object) => mayShareNamespace(object.namespace, wanted))
    .toSorted((a, b) => Number(b.origin.folder === folder) - Number(a.origin.folder === folder))
    .map(({ name = '', data, origin }) => ({
      name,
      parts: [data],
      where: origin.type === 'live' ? (context.scope.cluster()?.context ?? '') : nameOf(origin.uri),
    }));
  return [...deployed, ...plain].filter(({ name }) => name !== '' && !isUnknown(name));
}

/** The keys of a ConfigMap, a Secret or a generator of either. */
export function dataKeysOf(part: Value): string[] {
  const strings = (key: string): string[] => listAt(part, key).filter((item) => typeof item === 'string');
  return [
    ...['data', 'binaryData', 'stringData'].flatMap((key) => Object.keys(mapAt(part, key) ?? {})),
    ...strings('literals').flatMap((literal) => /^[^=]+(?==)/.exec(literal) ?? []),
    ...strings('files').map((file) => (file.includes('=') ? file.split('=')[0]! : file.split('/').at(-1)!)),
  ];
}
