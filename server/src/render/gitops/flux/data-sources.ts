// The ConfigMaps and Secrets that `substituteFrom` and `valuesFrom` name.
import { isUnknown } from '../../../data';
import type { SourceFault } from '../../../model/build';
import type { Report } from '../../../model/rule';
import { mayShareNamespace } from '../../../model/object';
import { folderOf } from '../../../model/uris';
import missingData from '../../../rules/gitops/missing-data';
import { ANY_NAME } from '../../../ecosystem/product';
import { mayBeCopiedTo, SPREADERS } from '../../../graph/names/copiers';
import { secretMakers, secretNameOf } from '../../../graph/names/makers';
import { quote } from '../../../model/wording';
import { set } from '../../../syntax/edit';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import type { Cluster } from '../cluster';
import { fileOf, type Deployed } from '../deployed';
import type { Declaration, Surroundings } from '../declaration';
import { faultAt, isSet, itemsAt, relatedTo, respelling, textAt } from '../fields';

/** They make objects from expressions or templates, in which only a name can be found. */
const TEMPLATING = ['GeneratingPolicy', 'ResourceSet'];
const MAKERS = secretMakers.kinds.map((kind) => kind.split('.')[0]!);

interface Supply {
  name: string;
  object: Deployed;
}

/** What is merely absent may be made by hand, so a fault needs an object that was plainly meant. */
export function dataFaults(declaration: Declaration, surroundings: Surroundings): SourceFault[] {
  const { fields, identity, cluster } = declaration;
  const ofVariables = itemsAt(fields, 'spec', 'postBuild', 'substituteFrom');
  const references = [...ofVariables, ...itemsAt(fields, 'spec', 'valuesFrom')];
  const { namespace } = identity;
  if (cluster.isDetached || !namespace || isUnknown(namespace)) return [];
  const isHere = ({ object }: Supply): boolean => mayShareNamespace(object.identity.namespace, namespace);

  return references.flatMap((reference) => {
    const [kind, name, field] = [textAt(reference, 'kind'), textAt(reference, 'name'), childOf(reference, 'name')];
    if (!field || !/^(ConfigMap|Secret)$/.test(kind) || isUnknown(name)) return [];
    if (cluster.named(kind, name, namespace).length > 0 || cluster.namedBeside(kind, name, namespace)) return [];
    const supplies = suppliesIn(cluster, kind);
    const namesakes = supplies.filter((supply) => supply.name === name);
    if (
      namesakes.some(isHere) ||
      mayBeSpread({ kind, name, namespace: identity.namespace }, namesakes, cluster, surroundings)
    )
      return [];
    const isOptional = isSet(reference, 'optional');
    const effect = isOptional ? 'Flux goes on without it' : `this ${identity.kind} fails`;
    const fault = ({ object }: Supply, { message, fixes }: Pick<Report, 'message' | 'fixes'>): SourceFault =>
      faultAt(missingData, field.from, {
        message: `There is no ${kind} ${quote(name)} in the namespace ${quote(namespace)}, so ${effect}.${message}`,
        related: [relatedTo(object.written, 'What may be meant', ['metadata', 'name'])],
        fixes,
      });
    const isUnlisted = (supply: Supply): boolean =>
      !references.some((other) => other !== reference && textAt(other, 'name') === supply.name);

    const otherKind = kind === 'Secret' ? 'ConfigMap' : 'Secret';
    const twin = suppliesIn(cluster, otherKind).find((each) => each.name === name && isHere(each) && isUnlisted(each));
    if (twin) return fault(twin, withKind(reference, otherKind));
    const isOfVariables = ofVariables.includes(reference);
    // Many releases give their values one name. For a generated one, `reference/generated-name` tells.
    const astray = namesakes.find(
      ({ object }) =>
        isOfVariables || (!object.isGenerated && folderOf(fileOf(object)) === folderOf(fileOf(declaration))),
    );
    if (astray && !isOptional) {
      const message = ` There is one in ${quote(astray.object.identity.namespace)}, but Flux looks only beside the ${identity.kind}.`;
      return fault(astray, { message });
    }
    // A slip in `valuesFrom` is for `reference/misspelt-name`.
    const near = isOfVariables ? supplies.filter(isHere).filter(isUnlisted) : [];
    const meant = near.find((supply) => respelling(field, [supply.name]).message);
    return meant ? fault(meant, respelling(field, [meant.name])) : [];
  });
}

function suppliesIn(cluster: Cluster, kind: string): Supply[] {
  const makers = kind === 'Secret' ? MAKERS.flatMap((maker) => cluster.all(maker)) : [];
  return [
    ...cluster.all(kind).map((object) => ({ name: object.identity.name, object })),
    ...makers.map((object) => ({ name: secretNameOf(plain(object.fields())), object })),
  ];
}

function mayBeSpread(
  { kind, name, namespace }: { kind: string; name: string; namespace?: string },
  namesakes: Supply[],
  cluster: Cluster,
  { loose }: Surroundings,
): boolean {
  const all = (of: string): Deployed[] => [cluster, loose].flatMap((objects) => objects.all(of.split('.')[0]!));
  const spread = Object.entries(SPREADERS).flatMap(([of, made]) =>
    all(of).flatMap((each) => made(plain(each.fields()))),
  );
  return (
    namesakes.some(({ object }) => mayBeCopiedTo(plain(object.fields()), namespace)) ||
    spread.includes(`${kind} ${name}`) ||
    spread.includes(`${kind} ${ANY_NAME}`) ||
    TEMPLATING.flatMap(all).some(({ written }) => written.object.piece.text.split(/[^\w.-]+/).includes(name))
  );
}

function withKind(reference: Traced, kind: string): Pick<Report, 'message' | 'fixes'> {
  const edits = [set(childOf(reference, 'kind')!.from.path, kind)];
  return { message: ` There is a ${kind} of that name.`, fixes: [{ title: `Change the kind to ${kind}`, edits }] };
}
