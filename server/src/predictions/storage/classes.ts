import { at, stringAt } from '../../data';
import { canProvision, isDefaultClass } from '../../kubernetes/storage/classes';
import type { Claim } from '../../kubernetes/storage/volumes';
import type { KubeObject } from '../../model/object';
import type { Context } from '../../model/rule';
import type { Index, Scope } from '../../model/scope';
import { CLASS } from './claims';

const defaults: Index = { kinds: [CLASS], keys: ({ data, name }) => (name && isDefaultClass(data) ? [''] : []) };

export function clusterKnows(scope: Scope, kind: string): boolean {
  return scope.cluster()?.knownKinds.includes(kind) ?? false;
}

/** The classes that may be the default for a folder's claims. In a cluster the newest wins, then the first by name. */
export function defaultClasses(scope: Scope, folder: string): KubeObject[] {
  const all = scope.find(defaults, '');
  const created = ({ data }: KubeObject): string => stringAt(data, 'metadata', 'creationTimestamp') ?? '';
  const live = all.filter(({ origin }) => origin.type === 'live').sort((a, b) => created(b).localeCompare(created(a)));
  const written = all.filter(({ origin }) => origin.type !== 'live');
  const beside = written.filter(({ origin }) => origin.folder === folder);
  return [...(beside.length > 0 ? beside : written), ...live.slice(0, 1)];
}

export interface AdmittedClaim extends Claim {
  /** The class that admission gave it. */
  defaultClass?: KubeObject;
}

/** What the claim may be after admission. More than one answer means that the default is not certain. */
export function admit(claim: Claim, folder: string, scope: Scope): [AdmittedClaim, ...AdmittedClaim[]] {
  const [first = claim, ...others] = (claim.omitsClass ? defaultClasses(scope, folder) : []).map((defaultClass) => ({
    ...claim,
    className: defaultClass.name,
    defaultClass,
  }));
  return [first, ...others];
}

export type Supply = { type: 'provisioner'; storageClass: KubeObject } | { type: 'none' | 'unknown' };

/** Who makes a volume for the claim when none fits. */
export function supplyFor({ className, omitsClass }: Claim, { scope, version }: Context): Supply {
  const absent = { type: clusterKnows(scope, CLASS) ? 'none' : 'unknown' } as const;
  if (className === undefined) return { type: 'unknown' };
  if (className === '') return omitsClass ? absent : { type: 'none' };
  const classes = scope.named(CLASS, className);
  const storageClass = classes.find(({ data }) => canProvision(data, version));
  if (storageClass) return { type: 'provisioner', storageClass };
  if (scope.templates(CLASS, { name: className }).length > 0) return { type: 'unknown' };
  return classes.length > 0 ? { type: 'none' } : absent;
}

export function waitsForPod({ className }: Claim, scope: Scope): boolean {
  return scope
    .named(CLASS, className ?? '')
    .some(({ data }) => at(data, 'volumeBindingMode') === 'WaitForFirstConsumer');
}
