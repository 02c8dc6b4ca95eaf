// The ConfigMaps and Secrets that `substituteFrom` and `valuesFrom` name.
import { isUnknown } from '../../../data';
import { facts } from '../../../ecosystem/all';
import { ANY_NAME } from '../../../ecosystem/product';
import { defineMessages, type Message } from '../../../model/message';
import { mayShareNamespace } from '../../../model/object';
import { reportAt, type BuildReport, type Fix } from '../../../model/rule';
import { folderOf } from '../../../model/uris';
import { quote } from '../../../model/wording';
import { mayBeCopiedTo, SPREADERS } from '../../../graph/names/copiers';
import { secretMakers, secretNameOf } from '../../../graph/names/makers';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import type { Cluster } from '../../../render/gitops/cluster';
import type { Surroundings } from '../../../render/gitops/declaration';
import { fileOf, type Deployed } from '../../../render/gitops/deployed';
import type { Planned } from '../../../render/gitops/facts';
import { isSet, itemsAt, textAt } from '../../../render/gitops/fields';
import { isPrerequisite } from '../../../render/gitops/flux/prerequisites';
import { set } from '../../../syntax/edit';
import { isJudged } from './flux-references';
import { relatedTo } from './related';
import { respelling } from './respelling';

const TEMPLATING = facts((product) => product.templatingKinds);
const MAKERS = secretMakers.kinds.map((kind) => kind.split('.')[0]!);

const ABSENT = 'There is no {kind} {name} in the namespace {namespace}, so {effect}.';

const say = defineMessages({
  otherKind: `${ABSENT} There is a {other} of that name.`,
  otherNamespace: `${ABSENT} There is one in {other}, but Flux looks only in the namespace of the {reader}.`,
  misspelt: `${ABSENT}{hint}`,
});

interface Supply {
  name: string;
  object: Deployed;
}

/** What is merely absent may be made by hand, so a fault needs an object that was plainly meant. */
export function missingObjects(followed: Planned): BuildReport[] {
  const { declaration, surroundings } = followed;
  const { fields, identity, cluster } = declaration;
  const ofVariables = itemsAt(fields, 'spec', 'postBuild', 'substituteFrom');
  const references = [...ofVariables, ...itemsAt(fields, 'spec', 'valuesFrom')];
  const { namespace } = identity;
  if (!isJudged(followed) || !namespace || isUnknown(namespace)) return [];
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
    const args = { kind, name: quote(name), namespace: quote(namespace), effect };
    const fault = ({ object }: Supply, said: Message, fixes?: Fix[]): BuildReport =>
      reportAt(field.from, {
        ...said,
        related: [relatedTo(object.written, 'Possibly the intended object', ['metadata', 'name'])],
        fixes,
      });
    const isUnlisted = (supply: Supply): boolean =>
      !references.some((other) => other !== reference && textAt(other, 'name') === supply.name);

    const otherKind = kind === 'Secret' ? 'ConfigMap' : 'Secret';
    const twin = suppliesIn(cluster, otherKind).find((each) => each.name === name && isHere(each) && isUnlisted(each));
    if (twin) return fault(twin, say.otherKind({ ...args, other: otherKind }), [withKind(reference, otherKind)]);
    const isOfVariables = ofVariables.includes(reference);
    // Many releases give their values one name. For a generated one, `reference/generated-name` tells.
    const astray = namesakes.find(
      ({ object }) =>
        isOfVariables || (!object.isGenerated && folderOf(fileOf(object)) === folderOf(fileOf(declaration))),
    );
    if (astray && !isOptional) {
      // One that stands beside a root is applied with it, and so shows where that goes.
      const isBesideRoot = followed.all.some(
        (each) => !each.declaration.hasParent && folderOf(fileOf(each.declaration)) === folderOf(fileOf(astray.object)),
      );
      if (!isBesideRoot && isPrerequisite({ kind, name, namespace }, followed)) return [];
      const other = quote(astray.object.identity.namespace);
      return fault(astray, say.otherNamespace({ ...args, other, reader: identity.kind }));
    }
    // A slip in `valuesFrom` is for `reference/misspelt-name`.
    const near = isOfVariables ? supplies.filter(isHere).filter(isUnlisted) : [];
    for (const supply of near) {
      const { hint, fixes } = respelling(field, [supply.name]);
      if (hint) return fault(supply, say.misspelt({ ...args, hint }), fixes);
    }
    return [];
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

function withKind(reference: Traced, kind: string): Fix {
  return {
    id: 'set-kind',
    title: `Change the kind to ${kind}`,
    edits: [set(childOf(reference, 'kind')!.from.path, kind)],
  };
}
