// The objects that one build declares, as a source for the graph's resolver, and what each name there stands for.
import { resolveName, type Candidate, type Source } from '../../graph/resolve';
import { at, stringAt, type Path } from '../../data';
import { CLUSTER_SCOPED_KINDS } from '../../kubernetes/kinds';
import type { Build, Member } from '../../model/build';
import { kindOf, nameFieldOf, referencesOf, type Mention, type WrittenField } from './mentions';

/** An object that names can stand for. One in a plain folder has no build. */
export interface Named extends Candidate {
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

type NamedMember = Named & { member: Member; build: Build };

export interface Linked {
  named: NamedMember[];
  links: Link[];
}

export function linkBuild(build: Build, members: readonly Member[]): Linked {
  const named = members.map((member) => ({
    name: member.identity.name,
    namespace: member.identity.namespace,
    earlier: member.earlier,
    member,
    build,
    definition: { ...mentionOf(member, nameFieldOf(member.declaration)), isDefinition: true },
  }));
  const byName = new Map<string, NamedMember[]>();
  for (const target of named) {
    for (const name of namesOf(target)) {
      const key = `${target.definition.kind} ${name}`;
      byName.set(key, [...(byName.get(key) ?? []), target]);
    }
  }

  const source: Source<Named> = (kind, name) => byName.get(`${kind} ${name}`) ?? [];

  const links = named.flatMap((own): Link[] => {
    const { member, definition } = own;
    const patches = member.changes.filter(({ mount }) => mount.length === 0).map(nameFieldOf);
    // A pattern is not one of its names.
    const aims = [...patches, ...member.aims]
      .map((aim) => mentionOf(member, aim))
      .filter(({ name }) => namesOf(own).includes(name));
    const references = referencesOf(member).map((reference) => {
      const inherited = CLUSTER_SCOPED_KINDS.has(reference.kind) ? undefined : member.identity.namespace;
      const mention = { ...reference, namespace: reference.namespace ?? inherited };
      return { mention, targets: resolveName(reference, source, own), build };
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
