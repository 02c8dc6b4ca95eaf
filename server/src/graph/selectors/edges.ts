import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { perCheck } from '../../model/caching';
import type { KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';
import { inMissingPart, unfinished } from '../doubts';
import { resolved, weigh, type Edge, type Result } from '../edge';
import * as doubt from './doubts';
import * as evidence from './evidence';
import type { SelectorSign } from './evidence';
import { looksIn, selectorsIn, type Selector } from './rows';
import { SelectorSearch } from './search';

/** What the result of a selector reads of a cluster. */
export const SELECTOR_NEEDS = ['Pod', ...LIVE_WORKLOADS] as const;

const SEARCH_BESIDE = [
  doubt.notLabels,
  doubt.inOtherBuild,
  doubt.operated,
  evidence.inOtherNamespace,
  doubt.addedLater,
  doubt.unreadable,
  doubt.meantIsUnreadable,
  doubt.labelledAtRunTime,
  doubt.operatedLabel,
  evidence.otherLabels,
];

/** For a selector that finds nothing. The first that applies gives the result. */
const STEPS = [doubt.filledIn, doubt.noLabels, evidence.near, doubt.externalName, unfinished, ...SEARCH_BESIDE];

const PEER_STEPS = [
  doubt.filledIn,
  doubt.noLabels,
  unfinished,
  doubt.peerInOtherBuild,
  evidence.peerInOtherNamespace,
  evidence.withoutPrefix,
  doubt.forClients,
  ...SEARCH_BESIDE,
];

export class SelectorEdge extends SelectorSearch implements Edge<Selector, SelectorSign> {
  private known?: Result<SelectorSign>;

  get result(): Result<SelectorSign> {
    return (this.known ??= resultOf(this));
  }
}

function resultOf(search: SelectorSearch): Result<SelectorSign> {
  const { asks, targets, scope } = search;
  if (targets.some(({ origin }) => origin.type !== 'live')) return resolved(targets);
  const result = inMissingPart(search) ?? weigh(search, asks.isPeer ? PEER_STEPS : STEPS) ?? doubt.noMatch(search);
  if (result.state === 'missing' || !scope.cluster()) return result;
  const pods = search.matching.filter(({ origin, namespace }) => origin.type === 'live' && looksIn(asks, namespace));
  const live = targets.length > 0 ? targets : pods;
  return live.length > 0 ? resolved(live) : result;
}

export const selectorEdgesOf = perCheck<Scope, readonly SelectorEdge[]>((object, scope) =>
  selectorsIn(object).map((selector) => new SelectorEdge(object, selector, scope)),
);

/** The selector that says what the object itself is for, unlike a policy's peers. */
export function ownSelectorOf(object: KubeObject, scope: Scope): SelectorEdge | undefined {
  return selectorEdgesOf(object, scope).find(({ asks }) => !asks.isPeer);
}
