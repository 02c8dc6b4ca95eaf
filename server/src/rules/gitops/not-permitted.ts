import { isDeepStrictEqual } from 'node:util';
import { at, isUnknown, listAt, stringAt, type Path, type Value } from '../../data';
import { builtInDefinition } from '../../kubernetes/api/built-in';
import { perObject } from '../../model/caching';
import { identityOf } from '../../model/identity';
import { defineMessages, joined, type Message } from '../../model/message';
import { defineRule, reportAt, type BuildReport } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { childOf, plain, type Traced } from '../../provenance/traced';
import { IN_CLUSTER, registeredClusters } from '../../render/gitops/argo/clusters';
import { scopedRepositories } from '../../render/gitops/argo/scoped-repositories';
import type { DeclaredBuild, Followed } from '../../render/gitops/declared-build';
import type { Planned } from '../../render/gitops/facts';
import { itemsAt, textAt, writtenAt } from '../../render/gitops/fields';
import { sourcesOf } from '../../render/gitops/writers';
import { readDocument } from '../../syntax/document';
import { insert, set } from '../../syntax/edit';
import { splitDocuments } from '../../syntax/split';
import {
  allowsDestination,
  allowsRepository,
  listAgainst,
  type Destination,
  type Resource,
} from './shared/permissions';

const KEEPS_OUT =
  'The AppProject {project} does not allow {kinds} in its {list}, so the sync fails: "resource {first} is not permitted in project".';

/** A slip stops one Application or two. With this many stopped, someone would have noticed. */
const SEVERAL = 3;

const say = defineMessages({
  repository:
    'The AppProject {project} does not allow {url} in its sourceRepos, so nothing is synced: "application repo … is not permitted in project".',
  destination:
    'The AppProject {project} does not allow {namespace} on {cluster}, so nothing is synced: "do not match any of the allowed destinations".',
  namespaces:
    'The AppProject {project} does not allow {namespaces} in its destinations, where some of the objects go, so the sync fails: "namespace {first} is not permitted in project".',
  kinds: KEEPS_OUT,
  creation: `${KEEPS_OUT} It works only if {namespace} exists already.`,
  mayDiffer:
    "Nothing deploys the project's file, and it refuses {count} Applications, so the cluster's project may differ. Compare the two.",
});

export default defineRule({
  id: 'gitops/not-permitted',
  severity: 'warning',
  summary: "An Application's AppProject does not allow its repository, its destination or one of its objects.",
  explanation: `
Argo CD then syncs nothing. A project allows only the \`sourceRepos\` and \`destinations\` that it lists, and no cluster-wide kind
that is not in its \`clusterResourceWhitelist\`. That includes the Namespace that \`CreateNamespace=true\` makes.

Nothing is reported unless the project is in the files. A repository or a cluster whose Secret names the project counts as
allowed. Leadline cannot see what a global project adds. If nothing deploys the project's file, and it refuses the repository or
the destination of three Applications or more, the file is likely to be out of date, and the findings are infos.`,
  kinds: [],
  reads: 'build',
  checkBuild: {
    declaration: (planned) => refusedByAll(planned, specRefusals).map((found) => doubted(found, planned)),
    declaredOutput(followed) {
      const { declaredBuild, text } = followed;
      // Argo CD does not get as far as the objects of an Application that it refuses.
      if (!declaredBuild.projects?.length || refusedByAll(followed, specRefusals).length > 0) return [];
      const objects = splitDocuments(text).map((piece) => readDocument(piece.text).value ?? null);
      return refusedByAll(followed, (application, project) =>
        objectRefusals(objects, application, declaredBuild, project),
      );
    },
  },
});

/** What a project lacks, or forbids. */
interface ProjectViolation {
  /** In the Application's spec. */
  path: Path;
  said: Message;
  /** The key of the project's list that decides it. */
  list: string;
  /** The entries that would allow it. */
  additions: Value[];
}

interface Project {
  /** Its name, in quotes. */
  project: string;
  spec: Value | undefined;
  /** Whether it allows this namespace on the Application's cluster. */
  allows(namespace: string): boolean;
  /** The URLs of the repositories that are scoped to it. */
  scoped(): string[];
}

const projectKey = ({ declaredBuild: { projects = [] } }: Followed): string =>
  projects.map((project) => `${fileOfProject(project)} ${textAt(project, 'metadata', 'name')}`).join();

const fileOfProject = (project: Traced): string => writtenAt(project, []).object.origin.uri;

/** For each project that nothing deploys, the names of the Applications that it refuses. */
const refusedByUndeployed = perObject((all: readonly Followed[]) => {
  const deployed = new Set(all.flatMap(sourcesOf));
  const refused = new Map<string, Set<string>>();
  for (const each of all) {
    const { projects = [], name } = each.declaredBuild;
    if (projects.some((project) => deployed.has(fileOfProject(project)))) continue;
    if (refusedByAll(each, specRefusals).length > 0)
      refused.set(projectKey(each), (refused.get(projectKey(each)) ?? new Set<string>()).add(name));
  }
  return refused;
});

function doubted(found: BuildReport, planned: Planned): BuildReport {
  const count = refusedByUndeployed(planned.all).get(projectKey(planned))?.size ?? 0;
  if (count < SEVERAL) return found;
  const { report } = found;
  return { ...found, report: { ...report, ...joined(report, say.mayDiffer({ count })), severity: 'info' } };
}

/** The projects of one name are alternatives, so only what all of them refuse counts. */
function refusedByAll(
  followed: Followed,
  refusalsBy: (application: Traced, project: Project) => ProjectViolation[],
): BuildReport[] {
  const { application, projects = [] } = followed.declaredBuild;
  if (!application || projects.length === 0) return [];
  const destination = { ...destinationOf(application), ...clusterOf(application, followed) };
  const [first = [], ...others] = projects.map((fields) =>
    refusalsBy(application, {
      project: quote(textAt(fields, 'metadata', 'name')),
      spec: plain(childOf(fields, 'spec')),
      scoped: () => scopedRepositories(textAt(fields, 'metadata', 'name'), followed),
      allows: (namespace) =>
        allowsDestination(textAt(fields, 'metadata', 'name'), plain(childOf(fields, 'spec')), {
          ...destination,
          namespace,
        }),
    }),
  );
  const isSame = ({ said: a }: ProjectViolation, { said: b }: ProjectViolation): boolean =>
    a.code === b.code && isDeepStrictEqual(a.args, b.args);
  return first
    .filter((refusal) => others.every((refusals) => refusals.some((other) => isSame(refusal, other))))
    .map((refusal) => reportOf(refusal, application, projects[0]!));
}

function reportOf(
  { path, said, list, additions }: ProjectViolation,
  application: Traced,
  project: Traced,
): BuildReport {
  const written = writtenAt(project, ['spec', list]);
  const { length } = listAt(written.object.data, ...written.path);
  const edits =
    length > 0
      ? additions.map((entry, index) => insert([...written.path, length + index], entry))
      : [set(written.path, additions)];
  const canAdd = additions.length > 0 && !JSON.stringify(plain(childOf(project, 'spec', list)) ?? '').includes('"!');
  return reportAt(writtenAt(application, ['spec', ...path]), {
    ...said,
    key: childOf(application, 'spec', ...path)?.content instanceof Map,
    related: [{ ...written, key: true, message: `The project's ${list}` }],
    fixes: canAdd
      ? [
          {
            id: 'allow',
            title: `Add to the project's ${list}`,
            edits: edits.map((edit) => ({ ...edit, object: written.object })),
          },
        ]
      : [],
  });
}

function destinationOf(application: Traced): Destination {
  const field = (key: string): string => textAt(application, 'spec', 'destination', key);
  return { server: field('server'), name: field('name'), namespace: field('namespace') };
}

/** An Application gives a cluster's address or its name. Where the clusters are in the files, they tell the other. */
function clusterOf(application: Traced, { declaration, surroundings }: Followed): Partial<Destination> {
  const { server, name } = destinationOf(application);
  const all = registeredClusters(declaration, surroundings);
  const found = [...all, ...(all.length > 0 ? [{ ...IN_CLUSTER, project: '' }] : [])].find((each) =>
    server ? each.server === server : each.name === name,
  );
  return found ? { server: found.server ?? server, name: found.name ?? name, owner: found.project } : {};
}

const entriesFor = ({ server, name }: Destination, namespaces: string[]): Value[] =>
  [server, name, ...namespaces].some(isUnknown)
    ? []
    : namespaces.map((namespace): Value => (server ? { server, namespace } : { name, namespace }));

function specRefusals(application: Traced, { project, spec, allows, scoped }: Project): ProjectViolation[] {
  const several = itemsAt(application, 'spec', 'sources').map((_, index): Path => ['sources', index, 'repoURL']);
  const dry = ['sourceHydrator', 'drySource', 'repoURL'];
  const paths = childOf(application, 'spec', ...dry) ? [dry] : several.length > 0 ? several : [['source', 'repoURL']];
  const refusals = paths.flatMap((path): ProjectViolation | [] => {
    const url = textAt(application, 'spec', ...path);
    if (!url || allowsRepository(spec, url)) return [];
    if (allowsRepository({ sourceRepos: [...listAt(spec, 'sourceRepos'), ...scoped()] }, url)) return [];
    const said = say.repository({ project, url: quote(url) });
    return { path, said, list: 'sourceRepos', additions: [url] };
  });
  const destination = destinationOf(application);
  const { server, name, namespace } = destination;
  if (allows(namespace)) return refusals;
  const where = namespace ? `the namespace ${quote(namespace)}` : 'an empty namespace';
  return [
    ...refusals,
    {
      path: namespace ? ['destination', 'namespace'] : ['destination'],
      said: say.destination({ project, namespace: where, cluster: quote(server || name) }),
      list: 'destinations',
      additions: namespace ? entriesFor(destination, [namespace]) : [],
    },
  ];
}

function objectRefusals(
  objects: Value[],
  application: Traced,
  declaredBuild: DeclaredBuild,
  { project, spec, allows }: Project,
): ProjectViolation[] {
  const destination = destinationOf(application);
  const [barred, strangers] = [new Map<string, Resource[]>(), new Set<string>()];
  for (const object of objects.filter((each) => at(each, 'kind'))) {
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
    else if (isNamespaced !== false && namespace && !allows(namespace)) strangers.add(namespace);
  }
  const refusals = [...barred].map(([list, resources]) => kindRefusal(project, list, resources));
  if (strangers.size > 0)
    refusals.push({
      path: ['project'],
      said: say.namespaces({ project, namespaces: listed([...strangers].map(quote)), first: [...strangers][0]! }),
      list: 'destinations',
      additions: entriesFor(destination, [...strangers]),
    });
  return [...refusals, ...creationRefusals(application, declaredBuild, { project, spec })];
}

/** @param created The namespace, if it is `CreateNamespace=true` that makes the resource. */
function kindRefusal(project: string, list: string, resources: Resource[], created?: string): ProjectViolation {
  const kinds = [...new Map(resources.map(({ group, kind }) => [`${group}:${kind}`, { group, kind }]))];
  const args = { project, list, kinds: listed(kinds.map(([, { kind }]) => kind)), first: kinds[0]![0] };
  return {
    path: ['project'],
    said: created ? say.creation({ ...args, namespace: quote(created) }) : say.kinds(args),
    list,
    additions: list.endsWith('Whitelist') ? kinds.map(([, entry]) => entry) : [],
  };
}

function creationRefusals(
  application: Traced,
  declaredBuild: DeclaredBuild,
  { project, spec }: Pick<Project, 'project' | 'spec'>,
): ProjectViolation[] {
  const { namespace: name, createsNamespace } = declaredBuild.delivery;
  if (!createsNamespace || !name || /^(default|argocd|kube-.*)$/.test(name)) return [];
  const resource = { group: '', kind: 'Namespace', name };
  const list = listAgainst(spec, resource, false);
  if (!list || declaredBuild.destination.named('Namespace', name).length > 0) return [];
  const options = ['syncPolicy', 'syncOptions'];
  const index = itemsAt(application, 'spec', ...options).findIndex((each) => textAt(each) === 'CreateNamespace=true');
  return [{ ...kindRefusal(project, list, [resource], name), path: [...options, index] }];
}
