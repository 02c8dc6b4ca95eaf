// Which of the Applications that an ApplicationSet may or may not make are worth a build.
import { childOf, plain, type Traced } from '../../../provenance/traced';
import type { DeclaredBuild } from '../declared-build';
import { fileOf } from '../deployed';
import type { Generated } from '../facts';
import { textAt } from '../fields';
import type { Repositories } from '../repository';
import type { Generating } from './generating';

/** In one plan, the cluster whose ApplicationSet has the build for each set of values. */
const plans = new WeakMap<Repositories, Map<string, string>>();

/**
 * One for each set of values, also where overlays deploy the ApplicationSet several times. A stand-in whose files do not
 * exist stands for a cluster that is not there, unless that leaves none.
 */
export function standInBuilds<StandIn extends Generated>(
  standIns: readonly StandIn[],
  template: Traced,
  buildsOf: (standIn: StandIn) => DeclaredBuild[],
  { declaration, repositories, loose }: Generating,
): DeclaredBuild[] {
  if (!plans.has(repositories)) plans.set(repositories, new Map());
  // The search for roots follows each declaration once beforehand, as it is written.
  const owners = declaration.cluster === loose ? new Map<string, string>() : plans.get(repositories)!;
  const keyOf = ({ application }: StandIn): string =>
    JSON.stringify([fileOf(declaration), textAt(template, 'metadata', 'name'), plain(childOf(application, 'spec'))]);
  const distinct = new Map<string, StandIn>();
  for (const each of standIns) if (!distinct.has(keyOf(each))) distinct.set(keyOf(each), each);

  const owner = declaration.cluster.key;
  const [present, absent]: [DeclaredBuild[], DeclaredBuild[]] = [[], []];
  for (const [key, standIn] of distinct) {
    if ((owners.get(key) ?? owner) !== owner) continue;
    const builds = buildsOf(standIn);
    const absences = builds.flatMap(absencesIn);
    for (const missing of absences) missing.isOfStandIn = true;
    (absences.length > 0 ? absent : present).push(...builds);
    if (absences.length === 0) owners.set(key, owner);
  }
  return [...distinct.keys()].some((key) => owners.has(key)) ? present : absent;
}

const absencesIn = ({ parts }: DeclaredBuild): { isOfStandIn?: boolean }[] =>
  parts
    .flatMap(({ facts = [] }) => facts)
    .flatMap((fact) => (fact.name === 'missingPath' && fact.data.cause === 'absent' ? fact.data : []));
