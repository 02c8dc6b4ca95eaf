// Why a name that finds nothing may be right all the same.
import { at, isUnknown } from '../../data';
import { ANY_NAME } from '../../ecosystem/product';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import type { Index } from '../../model/scope';
import { quote } from '../../model/wording';
import { isInIdleVolume } from '../../predictions/pods';
import { clusterKnows } from '../../predictions/storage/classes';
import { certainNamespace, mayAtRunTime, operatorOf } from '../deployed';
import { computed, elsewhere } from '../doubts';
import { unknown, type Doubt, type Unknown } from '../edge';
import { mayBeCopiedTo, SPREADERS } from './copiers';
import { TARGET_KINDS, WIRED_KINDS, WIRING_KINDS } from './kinds';
import { promisersOf } from './promised';
import type { NameSearch } from './search';

const say = defineMessages({
  optional: 'No file declares it, and the reference is optional. Add its manifest to have it checked.',
  otherNamespace:
    '{other} is in the namespace {namespace}, where this cannot use it. If that is the one you mean, put both in one namespace.',
  volumeClass: 'A PersistentVolume has this class, and a claim can bind to it without a StorageClass object.',
  spare: 'It is not in the workspace, and pods start without it. Add its manifest to have it checked.',
  idleVolume: 'It is not in the workspace, and no container uses this volume. Mount the volume to have it checked.',
  leftToCluster:
    'The cluster does not have it. The admission/, schedule/ and storage/ rules report what happens as a result.',
  made: '{maker} may make it. Add the object that it makes, or put both in one build, to have it checked.',
  copied: '{other} may be copied to this namespace by a controller. Only the cluster shows whether it is.',
  spread: '{maker} may make it in any namespace. Only the cluster shows whether it does.',
  promised: '{maker} asks for an object of this name to be made. Only a render or the cluster shows it.',
  alike:
    'Its name is nearly {meant}, but a template or a controller may make it as written. Correct it if it is a typo.',
  operated: 'The name contains that of {operator}, whose controller may create it. Check with kubectl that it does.',
  computedName: 'A {kind} deployed with it has a computed name, which may be this one. Check the rendered output.',
  madeAtRunTime:
    'A role lets the pods of this build create a {kind} while they run. Only the cluster shows whether they do.',
  notInFiles: 'No file declares it. It may already be in the cluster. Add its manifest{orCluster} to have it checked.',
});

type NameDoubt = Doubt<NameSearch>;

/** Those that cluster checks read. */
const LIVE_KINDS = ['PersistentVolumeClaim', 'PersistentVolume', 'StorageClass', 'ServiceAccount'];

const spreaders: Index = { kinds: Object.keys(SPREADERS), keys: ({ kind, data }) => SPREADERS[kind]!(data) };

const computedNames: Index = {
  kinds: WIRED_KINDS,
  keys: ({ kind, name, origin }) => (isUnknown(name) ? [`${origin.folder} ${kind}`] : []),
};

const isCopied = ({ from, asks }: NameSearch, { data }: KubeObject): boolean =>
  mayBeCopiedTo(data, certainNamespace(from, asks.namespace));

export const filledIn: NameDoubt = ({ asks }) =>
  isUnknown(asks.name) || isUnknown(asks.namespace) ? computed() : undefined;

function inOtherNamespace(search: NameSearch): Unknown | undefined {
  const other = search.namesakes.find((each) => !search.isInReach(each));
  return other && unknown(say.otherNamespace({ other: describe(other), namespace: quote(other.namespace) }));
}

export const optional: NameDoubt = (search) =>
  search.asks.optional ? (inOtherNamespace(search) ?? unknown(say.optional())) : undefined;

/** Such a class only pairs claims with volumes, so nothing is left to check. */
export const VOLUME_CLASS = say.volumeClass();

export const volumeClass: NameDoubt = ({ asks: { kind, name }, scope }) =>
  kind === 'StorageClass' &&
  scope.all('PersistentVolume').some(({ data }) => at(data, 'spec', 'storageClassName') === name)
    ? unknown(VOLUME_CLASS)
    : undefined;

/** Pods start without a pull secret, and a StatefulSet without its Service. */
export const spare: NameDoubt = (search) =>
  search.path.includes('imagePullSecrets') || search.path.join('.') === 'spec.serviceName'
    ? (inOtherNamespace(search) ?? unknown(say.spare()))
    : undefined;

/** What is shared by a whole cluster, or comes later, is often kept apart from what names it. */
export const keptApart: NameDoubt = (search) =>
  WIRED_KINDS.includes(search.asks.kind) && WIRING_KINDS.includes(search.from.kind)
    ? undefined
    : (inOtherBuild(search) ?? notInFiles(search));

export const idleVolume: NameDoubt = ({ from, path }) =>
  isInIdleVolume(from, path) ? unknown(say.idleVolume()) : undefined;

export const leftToCluster: NameDoubt = ({ from, asks: { kind }, scope }) =>
  POD_KINDS.includes(from.kind) && clusterKnows(scope, kind) && /Account$|Claim$/.test(kind)
    ? unknown(say.leftToCluster())
    : undefined;

export const madeByController: NameDoubt = (search) => {
  const maker = search.allMakers.find((each) => search.isInReach(each) || isCopied(search, each));
  return maker && unknown(say.made({ maker: describe(maker) }));
};

export const copied: NameDoubt = (search) => {
  const other = search.namesakes.find((each) => isCopied(search, each));
  return other && unknown(say.copied({ other: describe(other) }));
};

export const spread: NameDoubt = ({ asks, scope, namesakes }) => {
  const spreading = (name: string): KubeObject | undefined => scope.inWorkspace(spreaders, `${asks.kind} ${name}`)[0];
  const maker = spreading(asks.name) ?? (namesakes.length > 0 ? spreading(ANY_NAME) : undefined);
  return maker && unknown(say.spread({ maker: describe(maker) }));
};

export const inOtherBuild: NameDoubt = ({ supplied: [other] }) => other && elsewhere(other);

export const promised: NameDoubt = ({ asks: { kind, name }, scope }) => {
  // A StatefulSet's claims end in the number of their pod.
  const [maker] = promisersOf(kind, kind === 'PersistentVolumeClaim' ? name.replace(/-\d+$/, '') : name, scope);
  return maker && unknown(say.promised({ maker: describe(maker) }));
};

export const alike: NameDoubt = (search) => {
  const found = TARGET_KINDS.includes(search.asks.kind) ? search.likeNamed : undefined;
  return found && unknown(say.alike({ meant: quote(found.meant) }));
};

const operated: NameDoubt = ({ from, asks, scope }) => {
  const operator = operatorOf(from, asks.name, scope);
  return operator && unknown(say.operated({ operator: describe(operator) }));
};

export const nameIsComputed = (kind: string): Unknown => unknown(say.computedName({ kind: kind.split('.')[0]! }));

const computedName: NameDoubt = ({ from, asks: { kind }, scope }) =>
  scope.inWorkspace(computedNames, `${from.origin.folder} ${kind}`).length > 0 ? nameIsComputed(kind) : undefined;

const madeAtRunTime: NameDoubt = ({ from, asks: { kind }, scope }) =>
  (kind === 'Secret' || kind === 'ConfigMap') &&
  POD_KINDS.includes(from.kind) &&
  mayAtRunTime(from, ['create'], `${kind.toLowerCase()}s`, scope)
    ? unknown(say.madeAtRunTime({ kind }))
    : undefined;

export const MADE_OUT_OF_SIGHT: readonly NameDoubt[] = [operated, computedName, madeAtRunTime];

/** What is left to say when no other doubt and no evidence applies. */
export function notInFiles(search: NameSearch): Unknown {
  const { asks, scope } = search;
  if (LIVE_KINDS.includes(asks.kind) && clusterKnows(scope, asks.kind)) return unknown(say.leftToCluster());
  const canAsk = LIVE_KINDS.includes(asks.kind) && !scope.cluster();
  return (
    inOtherNamespace(search) ?? unknown(say.notInFiles({ orCluster: canAsk ? ', or turn on cluster checks,' : '' }))
  );
}
