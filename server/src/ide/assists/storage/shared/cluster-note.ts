import { joinedReasons } from '../../../../model/wording';
import type { ClusterFacts } from '../../../../model/scope';
import type { Block } from '../../assist';

const formatTime = (time: number): string => new Date(time).toLocaleString(undefined, { hourCycle: 'h23' });

function freshnessOf({ savedAt, stale }: ClusterFacts): string {
  if (!stale) return savedAt === undefined ? 'which is live' : `saved ${formatTime(savedAt)}`;
  return stale.since === undefined ? 'which could not be read in full' : `stale since ${formatTime(stale.since)}`;
}

/** Ends a hover that drew on a cluster: which one, how current it is, and what is unknown about it. */
export function clusterNote(facts: ClusterFacts | undefined): Block[] {
  if (!facts) return [];
  const { context, unknown = [] } = facts;
  return [
    { paragraph: `Checked against ${context}, ${freshnessOf(facts)}.` },
    ...(unknown.length > 0 ? [{ paragraph: `Unknown: ${joinedReasons(unknown)}` }] : []),
  ];
}
