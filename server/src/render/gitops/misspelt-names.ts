// The project or namespace that a declaration names, where the files have one of nearly that name.
import { isUnknown } from '../../data';
import type { SourceFault } from '../../model/build';
import misspeltName from '../../rules/reference/misspelt-name';
import { quote } from '../../model/wording';
import { childOf, type Traced } from '../../provenance/traced';
import type { Cluster } from './cluster';
import type { Followed } from './declared-build';
import { faultAt, respelling, textAt } from './fields';

const namespaceField = ({ declaration, declaredBuild }: Followed): Traced | undefined =>
  declaredBuild.delivery.by === 'Flux'
    ? childOf(declaration.fields, 'spec', 'targetNamespace')
    : childOf(declaredBuild.application, 'spec', 'destination', 'namespace');

function misspelt(field: Traced | undefined, kind: string, pools: Cluster[], outcome: string): SourceFault[] {
  const name = textAt(field);
  if (!field || !name || name === 'default' || isUnknown(name)) return [];
  if (pools.some((pool) => pool.named(kind, name).length > 0)) return [];
  const known = pools.flatMap((pool) => pool.all(kind)).map(({ identity }) => identity.name);
  const { message, fixes } = respelling(field, known);
  const lead = `There is no ${kind} ${quote(name)}, so ${outcome}.`;
  return message ? [faultAt(misspeltName, field.from, { message: lead + message, fixes })] : [];
}

export function misspeltNames(all: readonly Followed[]): [Followed, SourceFault[]][] {
  // A namespace that several declarations go to is meant.
  const users = new Map<string, Set<object>>();
  for (const each of all) {
    const name = textAt(namespaceField(each));
    users.set(name, (users.get(name) ?? new Set()).add(each.declaration));
  }
  return all.map((followed) => {
    const { declaration, declaredBuild, surroundings } = followed;
    const project = childOf(declaredBuild.application, 'spec', 'project');
    const namespace = namespaceField(followed);
    const isMeant = declaredBuild.delivery.createsNamespace || users.get(textAt(namespace))!.size > 1;
    return [
      followed,
      [
        ...misspelt(project, 'AppProject', [declaration.cluster, surroundings.loose], 'nothing is synced'),
        ...(isMeant
          ? []
          : misspelt(
              namespace,
              'Namespace',
              [declaredBuild.destination, surroundings.loose],
              'its objects are refused',
            )),
      ],
    ];
  });
}
