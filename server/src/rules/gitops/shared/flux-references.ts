// A reference from one of Flux's objects to another that its cluster does not get.
import { isUnknown } from '../../../data';
import { defineMessages } from '../../../model/message';
import type { Report } from '../../../model/rule';
import { quote } from '../../../model/wording';
import { childOf, type Traced } from '../../../provenance/traced';
import { Cluster } from '../../../render/gitops/cluster';
import { RESOURCE_SET, type Surroundings } from '../../../render/gitops/declaration';
import type { Followed } from '../../../render/gitops/declared-build';
import { fileOf, kindOf } from '../../../render/gitops/deployed';
import { textAt } from '../../../render/gitops/fields';
import { HOME } from '../../../render/gitops/flux/lookup';
import { set } from '../../../syntax/edit';
import { respelling } from './respelling';

export const NEVER_READY = 'There is no {kind} {name}{where}, so this never becomes ready.';

const say = defineMessages({
  otherNamespace: `${NEVER_READY} There is one in {other}.`,
  misspelt: `${NEVER_READY}{hint}`,
});

export interface Unresolved {
  reference: Traced;
  /** Its name. */
  field: Traced;
  kind: string;
  name: string;
  namespace: string | undefined;
  /** Where it was looked for. */
  pools: Cluster[];
  /** Those of `NEVER_READY`. */
  args: Record<'kind' | 'name' | 'where', string>;
}

/** Where nothing in sight deploys the root, what is missing may come with it. */
export const isJudged = ({ declaration, declaredBuild }: Followed): boolean =>
  declaredBuild.delivery.by === 'Flux' && !declaration.cluster.isDetached && kindOf(declaration) !== RESOURCE_SET;

/** Undefined if the object is there, or if that cannot be told. */
export function unresolved(
  kind: string,
  reference: Traced,
  pools: Cluster[],
  { declaration, surroundings }: Followed,
): Unresolved | undefined {
  const [field, name] = [childOf(reference, 'name'), textAt(reference, 'name')];
  const namespace = textAt(reference, 'namespace') || declaration.identity.namespace;
  if (!field || !name || kind === 'ExternalArtifact' || isUnknown(name) || isUnknown(namespace)) return undefined;
  // Bootstrapping makes these, in the namespace that they are named after.
  if (name === HOME && (!namespace || isHomeOfFlux(namespace, surroundings))) return undefined;
  if (pools.some((pool) => pool.named(kind, name, namespace).length > 0)) return undefined;
  const args = { kind, name: quote(name), where: namespace ? ` in the namespace ${quote(namespace)}` : '' };
  return { reference, field, kind, name, namespace, pools, args };
}

export function inOtherNamespace({ field, kind, name, pools, args }: Unresolved): Report | undefined {
  const other =
    pools.flatMap((pool) => pool.named(kind, name))[0]?.identity.namespace ??
    (name === HOME && kind !== 'HelmRepository' ? HOME : undefined);
  if (!other) return undefined;
  const edits = [set([...field.from.path.slice(0, -1), 'namespace'], other)];
  return {
    ...say.otherNamespace({ ...args, other: quote(other) }),
    fixes: [{ id: 'set-namespace', title: `Look in ${other}`, edits }],
  };
}

export function underLikeName({ field, kind, pools, args }: Unresolved): Report | undefined {
  const names = pools.flatMap((pool) => pool.all(kind)).map(({ identity }) => identity.name);
  const { hint, fixes } = respelling(field, names);
  return hint ? { ...say.misspelt({ ...args, hint }), fixes } : undefined;
}

export const isClusterFolder = ({ key }: Cluster): boolean => /\/clusters\/[^/]+$/.test(key);

function isHomeOfFlux(namespace: string, { loose }: Surroundings): boolean {
  const homes = [
    ...loose.all('FluxInstance'),
    ...loose.named('GitRepository', HOME),
    ...loose.named('OCIRepository', HOME),
  ];
  return namespace === HOME || homes.some(({ identity }) => identity.namespace === namespace);
}

/** Whether something that was not followed may make an object. */
export function mayBeMade(
  { kind, name }: Unresolved,
  { declaration: { cluster }, surroundings: { loose, files } }: Followed,
): boolean {
  // A ResourceSet may have inputs that only the cluster knows.
  return (
    loose.all('ResourceSet').some((each) => files.text(fileOf(each))?.includes(`kind: ${kind}`)) ||
    (!isClusterFolder(cluster) && loose.named(kind, name).length > 0)
  );
}
