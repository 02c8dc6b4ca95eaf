// What Flux's objects say of each other: their sources, and what they wait for.
import { isUnknown } from '../../../data';
import type { SourceFault } from '../../../model/build';
import { editsTo, type Report, type Rule } from '../../../model/rule';
import { nameOf } from '../../../model/uris';
import dependencyCycle from '../../../rules/gitops/dependency-cycle';
import missingDependency from '../../../rules/gitops/missing-dependency';
import missingSource from '../../../rules/gitops/missing-source';
import { quote } from '../../../model/wording';
import { set } from '../../../syntax/edit';
import { childOf, type Traced } from '../../../provenance/traced';
import type { Cluster } from '../cluster';
import { fileOf, type Deployed } from '../deployed';
import type { Declaration, Surroundings } from '../declaration';
import { faultAt, itemsAt, relatedTo, respelling, textAt } from '../fields';
import { HOME } from './lookup';

/** Under `spec`. */
export const SOURCE_FIELDS = [['sourceRef'], ['chartRef'], ['chart', 'spec', 'sourceRef']];

export function referenceFaults(declaration: Declaration, surroundings: Surroundings): SourceFault[] {
  const { fields, identity, cluster } = declaration;
  if (cluster.isDetached) return [];
  const sources = SOURCE_FIELDS.flatMap((path) => childOf(fields, 'spec', ...path) ?? []);
  return [
    ...sources.flatMap((each) => missing(missingSource, textAt(each, 'kind'), each, declaration, surroundings)),
    ...itemsAt(fields, 'spec', 'dependsOn').flatMap((each) =>
      missing(missingDependency, identity.kind, each, declaration, surroundings),
    ),
    ...cycleFrom(declaration),
  ];
}

function missing(
  rule: Rule,
  kind: string,
  reference: Traced,
  declaration: Declaration,
  surroundings: Surroundings,
): SourceFault[] {
  const { identity, cluster, hasParent } = declaration;
  const [field, name] = [childOf(reference, 'name'), textAt(reference, 'name')];
  const namespace = textAt(reference, 'namespace') || identity.namespace;
  if (!field || !name || kind === 'ExternalArtifact' || isUnknown(name) || isUnknown(namespace)) return [];
  // Bootstrapping makes these, in the namespace that they are named after.
  if (name === HOME && (!namespace || isHomeOfFlux(namespace, surroundings))) return [];
  // A root's source may be in any of the declaring files.
  const pools = hasParent || rule === missingDependency ? [cluster] : [cluster, surroundings.loose];
  if (pools.some((pool) => pool.named(kind, name, namespace).length > 0)) return [];
  const lead = `There is no ${kind} ${quote(name)}${namespace ? ` in the namespace ${quote(namespace)}` : ''}, so this never becomes ready.`;
  const fault = (report: Report): SourceFault[] => [
    faultAt(rule, field.from, { ...report, message: lead + report.message }),
  ];
  const other =
    pools.flatMap((pool) => pool.named(kind, name))[0]?.identity.namespace ??
    (name === HOME && kind !== 'HelmRepository' ? HOME : undefined);
  if (other) {
    const edits = [set([...field.from.path.slice(0, -1), 'namespace'], other)];
    return fault({ message: ` There is one in ${quote(other)}.`, fixes: [{ title: `Look in ${other}`, edits }] });
  }
  const slip =
    rule === missingSource && (otherKind(reference, namespace, pools) ?? leftOut(reference, declaration, surroundings));
  if (slip) return fault(slip);
  if (mayBeMade(kind, name, cluster, surroundings)) return [];
  const respelt = respelling(
    field,
    pools.flatMap((pool) => pool.all(kind)).map((each) => each.identity.name),
  );
  if (respelt.message) return fault(respelt);
  if (rule === missingSource) return hasParent && kind !== 'GitRepository' && !cluster.isOpen ? fault(respelt) : [];
  const twinKind = kind === 'HelmRelease' ? 'Kustomization' : 'HelmRelease';
  const hint =
    cluster.named(twinKind, name).length > 0
      ? ` There is a ${twinKind} of that name, but a ${kind} waits only for its own kind.`
      : '';
  const isInSight = !cluster.isOpen && (hasParent || cluster.all(kind).length > 1 || isClusterFolder(cluster));
  return fault(
    isInSight ? { message: hint } : { severity: 'info', message: `${hint} It may come from other files than these.` },
  );
}

/** A source of that name is there, of another kind that the field takes. */
function otherKind(reference: Traced, namespace: string | undefined, pools: Cluster[]): Report | undefined {
  const field = childOf(reference, 'kind');
  const takes = reference.from.path.at(-1) === 'chartRef' ? ['OCIRepository', 'HelmChart'] : [];
  const kind = takes.find((each) =>
    pools.some((pool) => pool.named(each, textAt(reference, 'name'), namespace).length > 0),
  );
  if (!field || !kind) return undefined;
  const fixes = [{ title: `Change to ${kind}`, edits: editsTo(field.from.object, set(field.from.path, kind)) }];
  return { message: ` The source of that name has the kind ${kind}.`, fixes };
}

/** The source is written beside the declaration, in a file that its kustomization does not list. */
function leftOut(reference: Traced, declaration: Declaration, { loose }: Surroundings): Report | undefined {
  const { cluster, hasParent, written } = declaration;
  const [kind, name] = [textAt(reference, 'kind'), textAt(reference, 'name')];
  const source = loose
    .named(kind, name)
    .find((each) => each.written.object.origin.folder === written.object.origin.folder);
  // The repository's own source is often applied by hand.
  if (!source || !hasParent || cluster.isOpen || kind === 'GitRepository') return undefined;
  return {
    message: ` It is written in ${nameOf(fileOf(source))}, but nothing deploys that file. List it in the kustomization.`,
    related: [relatedTo(source.written, `The ${kind}`, ['metadata', 'name'])],
  };
}

const isClusterFolder = ({ key }: Cluster): boolean => /\/clusters\/[^/]+$/.test(key);

function isHomeOfFlux(namespace: string, { loose }: Surroundings): boolean {
  const homes = [
    ...loose.all('FluxInstance'),
    ...loose.named('GitRepository', HOME),
    ...loose.named('OCIRepository', HOME),
  ];
  return namespace === HOME || homes.some(({ identity }) => identity.namespace === namespace);
}

/** Whether something that was not followed may make an object. */
function mayBeMade(kind: string, name: string, cluster: Cluster, { loose, files }: Surroundings): boolean {
  // A ResourceSet's objects are templates in its own fields.
  return (
    loose.all('ResourceSet').some((each) => files.text(fileOf(each))?.includes(`kind: ${kind}`)) ||
    (!isClusterFolder(cluster) && loose.named(kind, name).length > 0)
  );
}

function cycleFrom({ identity, fields, cluster }: Declaration): SourceFault[] {
  const awaited = (reference: Traced, namespace: string | undefined): Deployed | undefined =>
    cluster.named(identity.kind, textAt(reference, 'name'), textAt(reference, 'namespace') || namespace)[0];
  const seen = new Set<Deployed>();
  function wayBack(object: Deployed | undefined): string[] | undefined {
    if (!object || seen.has(object)) return undefined;
    const { name, namespace } = object.identity;
    if (name === identity.name && namespace === identity.namespace) return [name];
    seen.add(object);
    for (const reference of itemsAt(object.fields(), 'spec', 'dependsOn')) {
      const rest = wayBack(awaited(reference, namespace));
      if (rest) return [name, ...rest];
    }
    return undefined;
  }
  return itemsAt(fields, 'spec', 'dependsOn').flatMap((reference) => {
    const names = wayBack(awaited(reference, identity.namespace));
    const message = `These wait for each other, so none of them starts: ${[identity.name, ...(names ?? [])].join(' → ')}.`;
    return names ? faultAt(dependencyCycle, childOf(reference, 'name')!.from, { message }) : [];
  });
}
