// The project or namespace that a declaration names, where the files have one of nearly that name.
import { isUnknown } from '../../../data';
import { perObject } from '../../../model/caching';
import { defineMessages } from '../../../model/message';
import { reportAt, type BuildReport } from '../../../model/rule';
import { quote } from '../../../model/wording';
import { childOf, type Traced } from '../../../provenance/traced';
import type { Cluster } from '../../../render/gitops/cluster';
import type { Followed } from '../../../render/gitops/declared-build';
import type { Planned } from '../../../render/gitops/facts';
import { textAt } from '../../../render/gitops/fields';
import { respelling } from '../../gitops/shared/respelling';

const say = defineMessages({
  project: 'There is no AppProject {name}, so nothing is synced.{hint}',
  namespace: 'There is no Namespace {name}, so its objects are refused.{hint}',
});

const namespaceField = ({ declaration, declaredBuild }: Followed): Traced | undefined =>
  declaredBuild.delivery.by === 'Flux'
    ? childOf(declaration.fields, 'spec', 'targetNamespace')
    : childOf(declaredBuild.application, 'spec', 'destination', 'namespace');

function misspelt(field: Traced | undefined, kind: 'AppProject' | 'Namespace', pools: Cluster[]): BuildReport[] {
  const name = textAt(field);
  if (!field || !name || name === 'default' || isUnknown(name)) return [];
  if (pools.some((pool) => pool.named(kind, name).length > 0)) return [];
  const known = pools.flatMap((pool) => pool.all(kind)).map(({ identity }) => identity.name);
  const { hint, fixes } = respelling(field, known);
  const saying = kind === 'AppProject' ? say.project : say.namespace;
  return hint ? [reportAt(field.from, { ...saying({ name: quote(name), hint }), fixes })] : [];
}

/** The declarations that go to each namespace. */
const usersIn = perObject((all: readonly Followed[]) => {
  const users = new Map<string, Set<object>>();
  for (const each of all) {
    const name = textAt(namespaceField(each));
    users.set(name, (users.get(name) ?? new Set()).add(each.declaration));
  }
  return users;
});

export function misspeltDeclaredNames(planned: Planned): BuildReport[] {
  const { declaration, declaredBuild, surroundings, all } = planned;
  const project = childOf(declaredBuild.application, 'spec', 'project');
  const namespace = namespaceField(planned);
  // A namespace that several declarations go to is meant.
  const isMeant = declaredBuild.delivery.createsNamespace || usersIn(all).get(textAt(namespace))!.size > 1;
  return [
    ...misspelt(project, 'AppProject', [declaration.cluster, surroundings.loose]),
    ...(isMeant ? [] : misspelt(namespace, 'Namespace', [declaredBuild.destination, surroundings.loose])),
  ];
}
