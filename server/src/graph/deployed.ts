// What is deployed together with an object, and what may add to that out of sight.
import { at, listAt, stringAt } from '../data';
import { facts } from '../ecosystem/all';
import { POD_KINDS } from '../kubernetes/kinds';
import type { KubeObject } from '../model/object';
import { ANY_CUSTOM_KIND, type Index, type Scope } from '../model/scope';
import { RELEASE_KINDS, releaseNameOf, rendersOf } from './releases';

export const isComplete = ({ origin }: KubeObject): boolean => origin.delivery?.isComplete === true;

/** Not a base that an overlay goes on to change, nor an excerpt of a cluster. */
export function isFinal(object: KubeObject): boolean {
  if (object.origin.type === 'render') return isComplete(object);
  return object.origin.type === 'file' && !object.printed && !object.host && !at(object.data, 'metadata', 'uid');
}

export const isBeside = (a: KubeObject, b: KubeObject): boolean => a.origin.folder === b.origin.folder;

/** A chart that is rendered by itself prints `default` for a namespace that is chosen only when it is installed. */
export function certainNamespace(
  { origin: { delivery } }: KubeObject,
  namespace: string | undefined,
): string | undefined {
  return namespace === 'default' && delivery?.release && !delivery.namespace ? undefined : namespace;
}

export const namespaceOf = (object: KubeObject): string | undefined => certainNamespace(object, object.namespace);

/** Whether `words` stand in a name as whole words. */
export const holdsWords = (name: string, words: string): boolean =>
  `-${name.replace(/[.:]/g, '-')}-`.includes(`-${words.replace(/[.:]/g, '-')}-`);

/** Whether a name is made from that of the object's Helm release. */
export function isOfRelease({ origin }: KubeObject, name: string): boolean {
  const release = origin.delivery?.release;
  return release !== undefined && holdsWords(name, release);
}

const folderIndexes = new Map<string, Index>();

/** The objects of a kind in this one's folder or render, templates too, and of one name if that is given. */
export function beside({ origin }: KubeObject, kind: string, scope: Scope, name?: string): readonly KubeObject[] {
  let index = folderIndexes.get(kind);
  if (!index) {
    index = { kinds: [kind], keys: ({ origin: { folder }, name }) => [folder, `${folder} ${name}`] };
    folderIndexes.set(kind, index);
  }
  return scope.inWorkspace(index, name === undefined ? origin.folder : `${origin.folder} ${name}`);
}

export function workloadsBeside(object: KubeObject, scope: Scope, name?: string): KubeObject[] {
  return POD_KINDS.flatMap((kind) => beside(object, kind, scope, name));
}

/** Another render that has this same object is another environment or choice of values, and adds nothing to this one. */
export function withoutAlternatives(object: KubeObject, found: readonly KubeObject[], scope: Scope): KubeObject[] {
  const { cluster } = object.origin.delivery ?? {};
  return found.filter((other) => {
    if (other.origin.type !== 'render' || object.origin.type !== 'render' || isBeside(other, object)) return true;
    if (cluster !== undefined && other.origin.delivery?.cluster === cluster) return true;
    return !beside(other, object.kind, scope, object.name).some(({ namespace }) => namespace === object.namespace);
  });
}

/** Custom kinds that are known to make no pods and no Services. */
const PASSIVE = [
  /^\w+Policy\./,
  /\.((source|kustomize)\.toolkit\.fluxcd\.io|kustomize\.config\.k8s\.io)$/,
  ...facts((product) => product.passiveKinds),
];

export const isPassive = (kind: string): boolean => PASSIVE.some((kinds) => kinds.test(kind));

const operated: Index = {
  kinds: [ANY_CUSTOM_KIND, 'Gateway'],
  keys: ({ kind, name, origin, data }) => {
    if (isPassive(kind) || name === undefined) return [];
    const names = [name, stringAt(data, 'spec', 'releaseName'), stringAt(data, 'spec', 'values', 'fullnameOverride')];
    return [`in ${origin.folder}`, ...new Set(names.flatMap((each) => (each ? `named ${each}` : [])))];
  },
};

const definitions: Index = { kinds: ['CustomResourceDefinition'], keys: ({ origin }) => [origin.folder] };
const MADE_BY_OPERATORS = ['services', 'pods', 'deployments', 'statefulsets', 'daemonsets'];

/** Whether more may come of a render than it shows. */
function mayMakeMore(member: KubeObject, scope: Scope): boolean {
  const { folder } = member.origin;
  return (
    !isComplete(member) ||
    scope.inWorkspace(operated, `in ${folder}`).length > 0 ||
    scope.inWorkspace(definitions, folder).length > 0 ||
    MADE_BY_OPERATORS.some((resource) => mayAtRunTime(member, ['create'], resource, scope))
  );
}

/** An operator's resource, or a release that did not render or that installs an operator. */
function makesUnseen(other: KubeObject, asker: KubeObject, scope: Scope): boolean {
  const renders = rendersOf(other, asker, scope);
  return renders.length === 0 || renders.some((member) => mayMakeMore(member, scope));
}

/** What stands beside the object and makes objects that are not in sight. */
export function operatorBeside(object: KubeObject, scope: Scope): KubeObject | undefined {
  return scope
    .inWorkspace(operated, `in ${object.origin.folder}`)
    .find((other) => other !== object && other.kind !== 'Gateway' && makesUnseen(other, object, scope));
}

export const hasOperatorBeside = (object: KubeObject, scope: Scope): boolean =>
  operatorBeside(object, scope) !== undefined;

const MOST_WORDS = 12;

/** Every stretch of whole words in a name. */
export function wordRuns(name: string): string[] {
  const words = name.split('-').slice(0, MOST_WORDS);
  const runs = words.flatMap((_, start) =>
    words.slice(start).map((_, more) => words.slice(start, start + more + 1).join('-')),
  );
  return [...new Set(runs)];
}

const namedIn = (name: string, scope: Scope): KubeObject[] =>
  wordRuns(name).flatMap((run) => scope.inWorkspace(operated, `named ${run}`));

/** Operators and charts name what they make after the resource that asks for it. */
export function operatorOf(object: KubeObject, name: string, scope: Scope): KubeObject | undefined {
  const { release = '' } = object.origin.delivery ?? {};
  const isOwnRelease = (other: KubeObject): boolean =>
    RELEASE_KINDS.includes(other.kind) && holdsWords(release, releaseNameOf(other));
  // Every chart that is rendered by itself has the same release name.
  const isOtherChart = (other: KubeObject): boolean =>
    isOfRelease(other, name) && !isBeside(other, object) && !other.origin.delivery?.by;
  return namedIn(name, scope).find(
    (other) => !isOwnRelease(other) && !isOtherChart(other) && makesUnseen(other, object, scope),
  );
}

/** One object of each release that is wholly in sight, and is declared beside this one or has its name in one of these. */
export function releasesNear(object: KubeObject, names: readonly string[], scope: Scope): KubeObject[] {
  const isInCluster = object.origin.delivery?.cluster !== undefined;
  const declarations = [
    ...scope.inWorkspace(operated, `in ${object.origin.folder}`),
    ...(isInCluster ? names.flatMap((name) => namedIn(name, scope)) : []),
  ];
  const members = declarations.flatMap((declaration) => rendersOf(declaration, object, scope));
  return [...new Set(members)].filter((member) => !isBeside(member, object) && !mayMakeMore(member, scope));
}

const grants: Index = {
  kinds: ['Role', 'ClusterRole'],
  keys: ({ data, origin }) => [
    ...new Set(
      listAt(data, 'rules').flatMap((rule) =>
        listAt(rule, 'verbs').flatMap((verb) =>
          listAt(rule, 'resources').map((resource) => `${origin.folder} ${String(verb)} ${String(resource)}`),
        ),
      ),
    ),
  ],
};

/** Whether a role beside the object lets the build's own pods do one of these things while they run. */
export function mayAtRunTime(
  { origin }: KubeObject,
  verbs: readonly string[],
  resource: string,
  scope: Scope,
): boolean {
  return [...verbs, '*'].some((verb) =>
    [resource, '*'].some((each) => scope.inWorkspace(grants, `${origin.folder} ${verb} ${each}`).length > 0),
  );
}
