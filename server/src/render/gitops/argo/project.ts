// An Application, held to its AppProject.
import { at, isUnknown, listAt, stringAt, type Path, type Value } from '../../../data';
import { builtInDefinition } from '../../../kubernetes/api/built-in';
import type { SourceFault } from '../../../model/build';
import { identityOf } from '../../../model/identity';
import rule from '../../../rules/gitops/not-permitted';
import { listed, quote } from '../../../model/wording';
import { readDocument } from '../../../syntax/document';
import { insert, set } from '../../../syntax/edit';
import { splitDocuments } from '../../../syntax/split';
import { childOf, plain, type Traced } from '../../../provenance/traced';
import type { DeclaredBuild } from '../declared-build';
import type { Deployed } from '../deployed';
import { faultAt, filesIn, itemsAt, textAt, writtenAt } from '../fields';
import { allowsDestination, allowsRepository, listAgainst, type Destination, type Resource } from './permissions';

/** What a project lacks, or forbids. */
interface ProjectViolation {
  /** In the Application's spec. */
  path: Path;
  message: string;
  /** The key of the project's list that decides it. */
  list: string;
  /** The entries that would allow it. */
  additions: Value[];
}

/**
 * Adds to a declared build what its project refuses.
 * @param projects Those of the name that it gives. They are alternatives, so only what all refuse counts.
 */
export function holdToProject(declaredBuild: DeclaredBuild, application: Traced, projects: readonly Deployed[]): void {
  const trees = projects.map((project) => project.fields());
  if (trees.length === 0) return;
  const judged = (refusalsBy: (spec: Value | undefined) => ProjectViolation[]): SourceFault[] => {
    const [first = [], ...others] = trees.map((tree) => refusalsBy(plain(childOf(tree, 'spec'))));
    return first
      .filter(({ message }) => others.every((refusals) => refusals.some((other) => other.message === message)))
      .map((refusal) => faultFor(refusal, application, trees[0]!));
  };
  const faults = judged((spec) => specRefusals(application, spec));
  const { review, inputs = [] } = declaredBuild;
  declaredBuild.inputs = [...inputs, ...trees.flatMap(filesIn)];
  declaredBuild.faults = [...(declaredBuild.faults ?? []), ...faults];
  // Argo CD does not get as far as the objects of an Application that it refuses.
  if (faults.length > 0) return;
  declaredBuild.review = (output) => {
    const objects = splitDocuments(output).map(({ text }) => readDocument(text).value ?? null);
    return [
      ...(review?.(output) ?? []),
      ...judged((spec) => objectRefusals(objects, application, declaredBuild, spec)),
    ];
  };
}

function faultFor(
  { path, message, list, additions }: ProjectViolation,
  application: Traced,
  project: Traced,
): SourceFault {
  const written = writtenAt(project, ['spec', list]);
  const { length } = listAt(written.object.data, ...written.path);
  const edits =
    length > 0
      ? additions.map((entry, index) => insert([...written.path, length + index], entry))
      : [set(written.path, additions)];
  const canAdd = additions.length > 0 && !JSON.stringify(plain(childOf(project, 'spec', list)) ?? '').includes('"!');
  return faultAt(rule, writtenAt(application, ['spec', ...path]), {
    message: `The AppProject ${quote(textAt(project, 'metadata', 'name'))} ${message}`,
    key: childOf(application, 'spec', ...path)?.content instanceof Map,
    related: [{ ...written, key: true, message: `The project's ${list}` }],
    fixes: canAdd
      ? [{ title: `Add to the project's ${list}`, edits: edits.map((edit) => ({ ...edit, object: written.object })) }]
      : [],
  });
}

function destinationOf(application: Traced): Destination {
  const field = (key: string): string => textAt(application, 'spec', 'destination', key);
  return { server: field('server'), name: field('name'), namespace: field('namespace') };
}

const entriesFor = ({ server, name }: Destination, namespaces: string[]): Value[] =>
  [server, name, ...namespaces].some(isUnknown)
    ? []
    : namespaces.map((namespace): Value => (server ? { server, namespace } : { name, namespace }));

function specRefusals(application: Traced, spec: Value | undefined): ProjectViolation[] {
  const several = itemsAt(application, 'spec', 'sources').map((_, index): Path => ['sources', index, 'repoURL']);
  const refusals = (several.length > 0 ? several : [['source', 'repoURL']]).flatMap((path): ProjectViolation | [] => {
    const url = textAt(application, 'spec', ...path);
    if (!url || allowsRepository(spec, url)) return [];
    const message = `does not allow ${quote(url)} in its sourceRepos, so nothing is synced: "application repo … is not permitted in project".`;
    return { path, message, list: 'sourceRepos', additions: [url] };
  });
  const destination = destinationOf(application);
  const { server, name, namespace } = destination;
  if (allowsDestination(spec, destination)) return refusals;
  const where = `${namespace ? `the namespace ${quote(namespace)}` : 'an empty namespace'} on ${quote(server || name)}`;
  return [
    ...refusals,
    {
      path: namespace ? ['destination', 'namespace'] : ['destination'],
      message: `does not allow ${where}, so nothing is synced: "do not match any of the allowed destinations".`,
      list: 'destinations',
      additions: namespace ? entriesFor(destination, [namespace]) : [],
    },
  ];
}

const isTestHook = (object: Value): boolean =>
  /^test/.test(stringAt(object, 'metadata', 'annotations', 'helm.sh/hook') ?? '');

function objectRefusals(
  objects: Value[],
  application: Traced,
  declaredBuild: DeclaredBuild,
  spec: Value | undefined,
): ProjectViolation[] {
  const destination = destinationOf(application);
  const [barred, strangers] = [new Map<string, Resource[]>(), new Set<string>()];
  for (const object of objects.filter((each) => at(each, 'kind') && !isTestHook(each))) {
    const { group, kind, name, namespace = destination.namespace } = identityOf(object);
    const resource = { group, kind, name };
    const isNamespaced =
      group === 'argoproj.io' && !kind.startsWith('Cluster')
        ? true
        : builtInDefinition(stringAt(object, 'apiVersion') ?? '', kind)?.namespaced;
    const list = listAgainst(spec, resource, isNamespaced ?? true);
    // A custom kind may be of either scope, so it must fail as both.
    if (isNamespaced === undefined && !listAgainst(spec, resource, false)) continue;
    if (list) barred.set(list, [...(barred.get(list) ?? []), resource]);
    else if (isNamespaced !== false && namespace && !allowsDestination(spec, { ...destination, namespace }))
      strangers.add(namespace);
  }
  const refusals = [...barred].map(([list, resources]) => kindRefusal(list, resources));
  if (strangers.size > 0)
    refusals.push({
      path: ['project'],
      message: `does not allow ${listed([...strangers].map(quote))} in its destinations, where some of the objects go, so the sync fails: "namespace ${[...strangers][0]} is not permitted in project".`,
      list: 'destinations',
      additions: entriesFor(destination, [...strangers]),
    });
  return [...refusals, ...creationRefusals(application, declaredBuild, spec)];
}

function kindRefusal(list: string, resources: Resource[]): ProjectViolation {
  const kinds = [...new Map(resources.map(({ group, kind }) => [`${group}:${kind}`, { group, kind }]))];
  return {
    path: ['project'],
    message: `keeps out ${listed(kinds.map(([, { kind }]) => kind))} by its ${list}, so the sync fails: "resource ${kinds[0]![0]} is not permitted in project".`,
    list,
    additions: list.endsWith('Whitelist') ? kinds.map(([, entry]) => entry) : [],
  };
}

function creationRefusals(
  application: Traced,
  declaredBuild: DeclaredBuild,
  spec: Value | undefined,
): ProjectViolation[] {
  const { namespace: name, createsNamespace } = declaredBuild.delivery;
  if (!createsNamespace || !name || /^(default|argocd|kube-.*)$/.test(name)) return [];
  const resource = { group: '', kind: 'Namespace', name };
  const list = listAgainst(spec, resource, false);
  if (!list || declaredBuild.destination.named('Namespace', name).length > 0) return [];
  const options = ['syncPolicy', 'syncOptions'];
  const index = itemsAt(application, 'spec', ...options).findIndex((each) => textAt(each) === 'CreateNamespace=true');
  const refusal = kindRefusal(list, [resource]);
  return [
    {
      ...refusal,
      path: [...options, index],
      message: `${refusal.message} It works only if ${quote(name)} exists already.`,
    },
  ];
}
