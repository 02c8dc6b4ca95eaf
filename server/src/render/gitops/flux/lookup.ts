// The objects that a Flux declaration names.
import { posix } from 'node:path';
import type { Traced } from '../../../provenance/traced';
import type { Declaration, Surroundings } from '../declaration';
import { fileOf, type Deployed } from '../deployed';
import { isSet, itemsAt, textAt } from '../fields';
import { isMainBranch, type GitSource, type Located } from '../repository';

/** What bootstrapping calls the source and the Kustomization of the repository itself. */
export const HOME = 'flux-system';

/** Under `spec`. */
export const SOURCE_FIELDS = [['sourceRef'], ['chartRef'], ['chart', 'spec', 'sourceRef']];

/** In its cluster, or beside that cluster's roots, or else the only one that the declaring files have. */
export function objectNamed(
  kind: string,
  name: string,
  namespace: string | undefined,
  { cluster, written }: Declaration,
  { loose }: Surroundings,
): Deployed | undefined {
  const others = loose.named(kind, name, namespace);
  const isSource = kind !== 'ConfigMap' && kind !== 'Secret';
  const own = cluster.named(kind, name, namespace);
  if (isSource) return nearest(own.length > 0 ? own : others, fileOf({ written }));
  return own[0] ?? cluster.namedBeside(kind, name, namespace) ?? (others.length === 1 ? others[0] : undefined);
}

/** Each cluster of a repository may have a source of one name. */
function nearest(objects: readonly Deployed[], uri: string): Deployed | undefined {
  const steps = uri.split('/');
  const shared = (object: Deployed): number => {
    const depth = fileOf(object)
      .split('/')
      .findIndex((step, at) => step !== steps[at]);
    return depth < 0 ? steps.length : depth;
  };
  return objects.toSorted((a, b) => shared(b) - shared(a))[0];
}

export function sourceNamed(
  reference: Traced | undefined,
  declaration: Declaration,
  surroundings: Surroundings,
): Traced | undefined {
  const namespace = textAt(reference, 'namespace') || declaration.identity.namespace;
  return objectNamed(
    textAt(reference, 'kind'),
    textAt(reference, 'name'),
    namespace,
    declaration,
    surroundings,
  )?.fields();
}

function gitSource(reference: Traced | undefined, source: Traced | undefined): GitSource | undefined {
  const isHome = textAt(reference, 'name') === HOME;
  // The repository may also be published as an artifact, perhaps from one of its folders.
  if (textAt(reference, 'kind') !== 'GitRepository') return isHome ? { isHome, isPinned: true } : undefined;
  const isPinned = ['tag', 'semver', 'commit', 'branch', 'name'].some(
    (key) => !isMainBranch(textAt(source, 'spec', 'ref', key)),
  );
  // In the order in which they win. Without any, Flux takes the branch master.
  const ref = ['commit', 'name', 'semver', 'tag', 'branch']
    .map((key) => textAt(source, 'spec', 'ref', key))
    .find(Boolean);
  const hasMore = itemsAt(source, 'spec', 'include').length > 0 || isSet(source, 'spec', 'recurseSubmodules');
  return {
    url: textAt(source, 'spec', 'url') || undefined,
    ref: hasMore ? undefined : (ref ?? 'master'),
    isHome,
    isPinned: isPinned || itemsAt(source, 'spec', 'include').length > 0,
  };
}

/** Where a path in a source leads. */
export function locateIn(
  reference: Traced | undefined,
  path: Traced,
  declaration: Declaration,
  surroundings: Surroundings,
): Located {
  const { repositories } = surroundings;
  const declaredIn = declaration.written.object.origin.uri;
  const copy =
    textAt(reference, 'kind') === 'ExternalArtifact'
      ? copyInto(textAt(reference, 'name'), path, surroundings)
      : undefined;
  const from = copy?.reference ?? reference;
  const source = gitSource(from, sourceNamed(from, declaration, surroundings));
  if (!source) return { unknown: 'its source is not a git repository' };
  return copy
    ? repositories.locate({ ...source, isPinned: true }, { ...path, content: copy.path }, declaredIn)
    : repositories.locate(source, path, declaredIn);
}

/** The folder that an ArtifactGenerator copies to a path of its artifact. */
function copyInto(
  name: string,
  path: Traced,
  { loose }: Surroundings,
): { reference: Traced; path: string } | undefined {
  const wanted = posix.join('/', textAt(path), '/');
  for (const generator of loose.all('ArtifactGenerator').map(({ fields }) => fields())) {
    const artifact = itemsAt(generator, 'spec', 'artifacts').find((each) => textAt(each, 'name') === name);
    for (const copy of itemsAt(artifact, 'copy').toReversed()) {
      const [, alias, folder] = /^@([^/]+)\/([^*?{[]*\/|)(?:\*\*)?$/.exec(textAt(copy, 'from')) ?? [];
      const target = posix.join('/', textAt(copy, 'to').replace(/^@artifact/, ''), '/');
      const reference = itemsAt(generator, 'spec', 'sources').find((each) => textAt(each, 'alias') === alias);
      if (reference && wanted.startsWith(target))
        return { reference, path: posix.join(folder!, wanted.slice(target.length)) };
    }
  }
  return undefined;
}
