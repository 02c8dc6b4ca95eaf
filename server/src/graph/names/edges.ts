import { ADD_ON_STEPS } from './add-ons';
import { namesIn, type NameField } from './rows';
import { isUnknown } from '../../data';
import type { Reference } from '../../kubernetes/references';
import { perCheck } from '../../model/caching';
import type { KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';
import { inMissingPart, unfinished } from '../doubts';
import { missing, resolved, signsOf, weigh, type Edge, type Result } from '../edge';
import { resolveName } from '../resolve';
import * as doubt from './doubts';
import * as evidence from './evidence';
import type { NameSign } from './evidence';
import { WIRED_KINDS } from './kinds';
import { NameSearch } from './search';
import { ofUnrenderedRelease } from './unrendered';

const BUILT_IN =
  /^(ServiceAccount default|ConfigMap kube-root-ca\.crt|Service kubernetes|Role extension-apiserver-authentication-reader|(Cluster)?Role system:.*|ClusterRole (cluster-admin|admin|edit|view))$/;
/** Subjects of a binding that are not objects. */
const PEOPLE = ['User', 'Group'];

/** For a name that finds nothing. The first that applies gives the result. */
const FIRST_STEPS = [
  doubt.filledIn,
  doubt.optional,
  doubt.spare,
  doubt.volumeClass,
  unfinished,
  doubt.keptApart,
  doubt.idleVolume,
  doubt.leftToCluster,
  doubt.madeByController,
  doubt.copied,
  doubt.spread,
  evidence.forgotten,
  evidence.unlisted,
  doubt.inOtherBuild,
  evidence.hashed,
  doubt.promised,
  doubt.alike,
  evidence.inOtherNamespace,
];
const LAST_STEPS = [evidence.otherKind, evidence.otherName, evidence.notReleased, ofUnrenderedRelease, evidence.absent];
const STEPS = [...FIRST_STEPS, ...doubt.MADE_OUT_OF_SIGHT, ...LAST_STEPS];

/** They find the same signs. The search for what may make an object is dear, so it waits for evidence to outweigh. */
const STEPS_TO_SIGNS: typeof STEPS = [
  ...FIRST_STEPS,
  (search: NameSearch) => {
    const answer = weigh<NameSearch, NameSign>(search, LAST_STEPS);
    return answer?.state === 'missing' && !weigh(search, doubt.MADE_OUT_OF_SIGHT) ? answer : undefined;
  },
];

export class NameEdge extends NameSearch implements Edge<NameField, NameSign> {
  private known?: Result<NameSign>;
  private knownSigns?: readonly NameSign[];

  get result(): Result<NameSign> {
    return (this.known ??= resultOf(this, STEPS));
  }

  /** Those of its result, for a rule that has no use for a reason. */
  get signs(): readonly NameSign[] {
    return (this.knownSigns ??= signsOf({ result: this.known ?? resultOf(this, STEPS_TO_SIGNS) }));
  }
}

function resultOf(search: NameSearch, steps: typeof STEPS): Result<NameSign> {
  const { asks, targets } = search;
  // Two computed names look alike, whatever they come to.
  if (isUnknown(asks.name)) return doubt.filledIn(search)!;
  if (targets.length > 0) return resolved(targets);
  const slip = evidence.slipOf(search);
  const result = resultOutsideScope(search, steps);
  const unseen = inMissingPart(search);
  if (unseen) return result.state === 'resolved' ? result : unseen;
  return slip ? missing(slip, ...(result.state === 'missing' ? result.signs : [])) : result;
}

function resultOutsideScope(search: NameSearch, steps: typeof STEPS): Result<NameSign> {
  const { asks } = search;
  const suppliers = [...search.beside, ...resolveName(asks, () => search.makers)];
  if (suppliers.length > 0 || BUILT_IN.test(`${asks.kind} ${asks.name}`)) return resolved(suppliers);
  return weigh(search, asks.family ? ADD_ON_STEPS[asks.family] : steps) ?? doubt.notInFiles(search);
}

export const nameEdgesOf = perCheck<Scope, readonly NameEdge[]>((object, scope) =>
  namesIn(object)
    .filter(({ kind }) => !PEOPLE.includes(kind))
    .map((reference) => new NameEdge(object, reference, scope)),
);

const isWired = ({ kind, family }: NameField): boolean => !family && WIRED_KINDS.includes(kind);

/** Each sign that one of these names is missing, with its field. */
export function missingNames(
  object: KubeObject,
  scope: Scope,
  isWanted: (field: NameField) => boolean = isWired,
): (NameSign & { reference: Reference })[] {
  return nameEdgesOf(object, scope)
    .filter(({ asks }) => isWanted(asks))
    .flatMap((edge) => edge.signs.map((sign) => ({ ...sign, reference: edge.asks })));
}
