// Kustomizations that have no variables, though what they deploy is written for some.
import { addToList } from '../../../kubernetes/label-indexes';
import { perObject } from '../../../model/caching';
import type { Files } from '../../../model/files';
import { defineMessages } from '../../../model/message';
import { reportAt, type BuildReport, type Fix } from '../../../model/rule';
import { counted, listed } from '../../../model/wording';
import { childOf, plain } from '../../../provenance/traced';
import type { Cluster } from '../../../render/gitops/cluster';
import { FLUX_KUSTOMIZATION } from '../../../render/gitops/declaration';
import type { DeclaredBuild, Followed, Part } from '../../../render/gitops/declared-build';
import { kindOf } from '../../../render/gitops/deployed';
import { entriesAt, nodesIn, writtenAt } from '../../../render/gitops/fields';
import { usesIn, VARIABLE, type Use, type Variables } from '../../../render/gitops/flux/variables';
import { set } from '../../../syntax/edit';
import { relatedTo } from './related';

/** No program reads `${…}` in these, so it was meant for Flux. */
const NEVER_LITERAL =
  /^(host|hosts|hostname|hostnames|dnsNames|image|storageClassName|storage|secretName|claimName|replicas|port|containerPort)$/;
/** They can add a postBuild to an object as it is applied. */
const MUTATORS = ['ClusterPolicy', 'Policy', 'MutatingPolicy', 'MutatingAdmissionPolicy', 'Assign'];
const NAME = ['metadata', 'name'];
const MOST_RELATED = 50;

const say = defineMessages({
  noVariables: 'This Kustomization has no postBuild variables, so {left}.',
  mayBeInjected:
    '{subject} no postBuild variables. Unless something adds them in the cluster, such as a mutating webhook, {left}.',
});

interface BuildWithVariables extends Followed {
  part: Part;
  variables: Variables;
}

interface BuildWithUnsetVariables extends BuildWithVariables {
  uses: Use[];
}

export const forgottenVariables = perObject((all: readonly Followed[]): Map<DeclaredBuild, BuildReport[]> => {
  const clusters = new Map<Cluster, BuildWithVariables[]>();
  for (const followed of all)
    for (const part of followed.declaredBuild.parts)
      if (part.variables && !followed.declaration.cluster.isDetached)
        addToList(clusters, followed.declaration.cluster, { ...followed, part, variables: part.variables() });
  const found = [...clusters].flatMap(([cluster, built]) => inCluster(cluster, built, built[0]!.surroundings.files));
  return new Map(found.map(([build, report]) => [build, [report]]));
});

function inCluster(cluster: Cluster, built: BuildWithVariables[], files: Files): [DeclaredBuild, BuildReport][] {
  const suspects = built.filter(
    ({ part, variables }) => !variables.isInUse && part.sources.some((uri) => files.text(uri)?.includes('${')),
  );
  if (suspects.length === 0) return [];
  const models = new Map(
    built.filter(({ variables }) => variables.isInUse).map((each) => [each, namesOf(each, files)]),
  );
  const known = new Set([...models.values()].flatMap((names) => [...names]));
  const withUnset = suspects.flatMap((each) => {
    const uses = usesOf(each.part);
    const isPlain = uses.some((use) => isNeverLiteral(use) || (known.has(use.name) && !mayBeScript(use)));
    return isPlain ? { ...each, uses: uses.filter((use) => isNeverLiteral(use) || known.has(use.name)) } : [];
  });
  const [first] = withUnset;
  if (!first) return [];

  const isInjected = MUTATORS.some((kind) =>
    cluster.all(kind).some(({ written }) => written.object.piece.text.includes('postBuild')),
  );
  // Where it is the rule and not the exception, the cluster would hardly run unless something made up for it.
  const isHabit = withUnset.length > 1 && withUnset.length >= models.size && isDefinedIn(cluster, known, withUnset);
  if (isInjected || isHabit) return [[first.declaredBuild, doubt(first, withUnset.slice(1))]];
  return withUnset.map((each) => [each.declaredBuild, forgotten(each, models)]);
}

/** Of variables that are out of sight, those that its files use. */
function namesOf({ part, variables }: BuildWithVariables, files: Files): Set<string> {
  const texts = variables.isOpen ? part.sources.map((uri) => files.text(uri) ?? '') : [];
  const used = texts.flatMap((text) => [...text.matchAll(VARIABLE)].flatMap(([, name]) => name ?? []));
  return new Set([...variables.values.keys(), ...used]);
}

function usesOf({ unsubstituted = [] }: Part): Use[] {
  return unsubstituted.flatMap((object) => {
    // No Kustomization can define a name such as 1.
    const uses = usesIn(object).filter(({ name }) => /^[A-Za-z_]/.test(name));
    if (uses.length === 0 || kindOf(object) !== FLUX_KUSTOMIZATION) return uses;
    // What a child adds to its own build gets the child's variables.
    const own = [['metadata'], ['spec', 'path'], ['spec', 'sourceRef'], ['spec', 'dependsOn'], ['spec', 'postBuild']]
      .flatMap((path) => childOf(object.fields(), ...path) ?? [])
      .flatMap((node) => Array.from(nodesIn(node), ({ from }) => from.path.join()));
    return uses.filter(({ from }) => own.includes(from.path.join()));
  });
}

function isNeverLiteral({ from: { path } }: Use): boolean {
  const key = path.findLast((step) => typeof step === 'string') ?? '';
  return !path.includes('values') && (NEVER_LITERAL.test(key) || /^metadata,name(space)?$/.test(path.join()));
}

function mayBeScript({ from: { path }, text }: Use): boolean {
  return text.includes('\n') || path.some((step) => /^(command|args|script)$/.test(String(step)));
}

function isDefinedIn(cluster: Cluster, known: Set<string>, withUnset: BuildWithUnsetVariables[]): boolean {
  const names = new Set(withUnset.flatMap(({ uses }) => uses.map(({ name }) => name)));
  return (
    [...names].some((name) => known.has(name)) ||
    [...cluster.all('ConfigMap'), ...cluster.all('Secret')].some(({ fields }) =>
      ['data', 'stringData'].some((map) => entriesAt(fields(), map).some(([key]) => names.has(key))),
    )
  );
}

function leftAsWritten(uses: Use[]): string {
  const names = [...new Set(uses.map(({ name }) => `\${${name}}`))];
  return `${listed(names)} ${names.length > 1 ? 'reach the cluster as they are' : 'reaches the cluster as it is'} written`;
}

const placesOf = (uses: Use[]): ReturnType<typeof relatedTo>[] =>
  uses.slice(0, MOST_RELATED).map(({ from, span, name }) => ({ ...relatedTo(from, `It uses ${name}`), span }));

function forgotten(own: BuildWithUnsetVariables, models: Map<BuildWithVariables, Set<string>>): BuildReport {
  const { declaration, uses } = own;
  const written = writtenAt(declaration.fields, NAME);
  const [model] = [...models].find(
    ([other, names]) =>
      other.declaration.identity.namespace === declaration.identity.namespace &&
      uses.every(({ name }) => names.has(name)),
  ) ?? [undefined];
  return reportAt(written, {
    ...say.noVariables({ left: leftAsWritten(uses) }),
    related: placesOf(uses),
    fixes: model ? [postBuildOf(model, own)] : [],
  });
}

function postBuildOf(
  { declaration: { fields, identity } }: BuildWithVariables,
  { declaration, uses }: BuildWithUnsetVariables,
): Fix {
  const substituteFrom = plain(childOf(fields, 'spec', 'postBuild', 'substituteFrom'));
  const inline = entriesAt(fields, 'spec', 'postBuild', 'substitute')
    .filter(([key]) => uses.some(({ name }) => name === key))
    .map(([key, value]) => [key, plain(value)!]);
  const postBuild = {
    ...(inline.length > 0 && { substitute: Object.fromEntries(inline) }),
    ...(substituteFrom && { substituteFrom }),
  };
  const { object, path } = writtenAt(declaration.fields, ['spec', 'postBuild']);
  return {
    id: 'copy-variables',
    title: `Take the variables of ${identity.name}`,
    edits: [{ ...set(path, postBuild), object }],
  };
}

function doubt(first: BuildWithUnsetVariables, others: BuildWithUnsetVariables[]): BuildReport {
  const subject =
    others.length > 0 ? `This Kustomization and ${counted(others.length, 'other')} have` : 'This Kustomization has';
  const uses = [first, ...others].flatMap((each) => each.uses);
  return reportAt(writtenAt(first.declaration.fields, NAME), {
    severity: 'info',
    ...say.mayBeInjected({ subject, left: leftAsWritten(uses) }),
    related: [
      ...placesOf(first.uses),
      ...others
        .slice(0, MOST_RELATED)
        .map(({ declaration }) => relatedTo(writtenAt(declaration.fields, NAME), 'It has none either')),
    ],
  });
}
