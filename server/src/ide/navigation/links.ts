// What each name in one build stands for.
import { at, stringAt, type Path } from '../../data';
import { CLUSTER_SCOPED_KINDS } from '../../kubernetes/kinds';
import type { Build, Member } from '../../model/build';
import { mayShareNamespace } from '../../model/object';
import { kindOf, nameFieldOf, referencesOf, type Mention, type WrittenField } from './mentions';

/** An object that names can stand for. One in a plain folder has no build. */
export interface Named {
  definition: Mention;
  member?: Member;
  build?: Build;
}

/** A mention as one build reads it. With no targets, it names something outside the build. */
export interface Link {
  mention: Mention;
  targets: Named[];
  build?: Build;
}

export interface Linked {
  named: Required<Named>[];
  links: Link[];
}

export function linkBuild(build: Build, members: readonly Member[]): Linked {
  const named = members.map((member) => ({
    member,
    build,
    definition: { ...mentionOf(member, nameFieldOf(member.declaration)), isDefinition: true },
  }));
  const byName = new Map<string, Required<Named>[]>();
  for (const target of named) {
    for (const name of namesOf(target)) {
      const key = `${target.definition.kind} ${name}`;
      byName.set(key, [...(byName.get(key) ?? []), target]);
    }
  }

  const links = named.flatMap((own): Link[] => {
    const { member, definition } = own;
    const patches = member.changes.filter(({ mount }) => mount.length === 0).map(nameFieldOf);
    // A pattern is not one of its names.
    const aims = [...patches, ...member.aims]
      .map((aim) => mentionOf(member, aim))
      .filter(({ name }) => namesOf(own).includes(name));
    const references = referencesOf(member).map((reference) => {
      const inherited = CLUSTER_SCOPED_KINDS.has(reference.kind) ? undefined : member.identity.namespace;
      const namesakes = byName.get(`${reference.kind} ${reference.name}`) ?? [];
      const mention = { ...reference, namespace: reference.namespace ?? inherited };
      return { mention, targets: meantBy(member, reference, namesakes), build };
    });
    return [...[definition, ...aims].map((mention) => ({ mention, targets: [own], build })), ...references];
  });
  return { named, links };
}

export function namesOf({ definition, member }: Named): string[] {
  return member ? [...new Set([...member.earlier, member.identity].map(({ name }) => name))] : [definition.name];
}

/** A generator ends its name with a hash, so nothing outside its build can name it. */
export function isHashed({ declaration: { object, base } }: Member): boolean {
  const isPlain = (...options: Path): boolean => at(object.data, ...options, 'disableNameSuffixHash') === true;
  return /Generator$/.test(String(base[0])) && !isPlain('generatorOptions') && !isPlain(...base, 'options');
}

function mentionOf(member: Member, { object, path }: WrittenField): Mention {
  const name = stringAt(object.data, ...path) ?? '';
  return { object, path, kind: kindOf(member), name, namespace: member.identity.namespace, isDefinition: false };
}

/** As kustomize chooses: by namespace, and then the one that got the same prefixes and suffixes as the referrer. */
function meantBy(referrer: Member, { namespace, name }: Mention, namesakes: Required<Named>[]): Named[] {
  const own = referrer.identity.namespace;
  const isPossible = ({ identity, earlier }: Member): boolean =>
    namespace === undefined
      ? mayShareNamespace(identity.namespace, own)
      : mayShareNamespace(identity.namespace, namespace) ||
        earlier.some((other) => (other.namespace ?? 'default') === namespace);
  const preferences: ((member: Member) => boolean)[] = [
    ({ earlier }) => namespace !== undefined && earlier.some((other) => other.namespace === namespace),
    ({ identity }) => (identity.namespace ?? 'default') === (own ?? 'default'),
    (member) => affixesOf(member) === affixesOf(referrer),
    ({ identity }) => identity.name === name,
  ];
  let meant = namesakes.filter(({ member }) => isPossible(member));
  for (const isPreferred of preferences) {
    const preferred = meant.filter(({ member }) => isPreferred(member));
    if (preferred.length > 0) meant = preferred;
  }
  return meant;
}

function affixesOf({ identity, earlier }: Member): string {
  return identity.name.replace(earlier[0]!.name, '*');
}
