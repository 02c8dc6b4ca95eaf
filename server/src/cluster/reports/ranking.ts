// Which nodes can go: each is previewed alone, and the cheapest comes first.
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { previewDrain, type Application } from '../../kubernetes/disruption/drain';
import type { DrainCell, DrainPage } from '../../protocol';
import { counted, listed } from '../../model/wording';
import type { ClusterReader } from '../client/reader';
import { readCensus, type ChosenNodes } from './drain';
import { loadOf } from './node-loads';

export interface NodeCost {
  node: string;
  /** Applications, as `namespace/name`. */
  down: string[];
  stranded: string[];
  blocking: string[];
  needFlag: string[];
  untold: string[];
  podsToMove: number;
  /** The share of the node that is requested, from 0 to 1. */
  cpu?: number;
  memory?: number;
}

export interface Ranking {
  ranking: NodeCost[];
  unknown: string[];
}

/** The worst first. */
const COSTS = [
  { key: 'down', says: 'Goes down', verdict: { text: 'Outage', tone: 'bad' } },
  { key: 'stranded', says: 'Has nowhere to go', verdict: { text: 'No room', tone: 'bad' } },
  { key: 'blocking', says: 'Blocks the drain', verdict: { text: 'Blocked', tone: 'bad' } },
  { key: 'needFlag', says: 'Needs a flag', verdict: { text: 'Needs a flag', tone: 'warning' } },
  { key: 'untold', says: 'Not known', verdict: { text: 'Unknown', tone: 'unknown' } },
] as const;

export async function readRanking(
  reader: ClusterReader,
  chosen: ChosenNodes | undefined,
  isDump: boolean,
): Promise<Ranking> {
  const { census, nodes, unknown } = await readCensus(reader, chosen, isDump);
  const ranking: NodeCost[] = [];
  for (const node of nodes) {
    const { applications, pods } = previewDrain(census, [node], Date.now());
    const those = (test: (application: Application) => boolean): string[] =>
      applications.filter(test).map(({ namespace, name }) => `${namespace}/${name}`);
    ranking.push({
      node,
      down: those(({ availability }) => availability === 'down'),
      stranded: those(({ stranded }) => stranded > 0),
      blocking: those(({ drain }) => drain === 'blocked'),
      needFlag: those(({ drain }) => drain === 'flag'),
      untold: those(({ availability, drain, untold }) => untold > 0 || [availability, drain].includes('unknown')),
      podsToMove: pods.filter(({ outcome }) => outcome !== 'left').length,
      ...loadOf(census.fleet.byName.get(node)!),
    });
    // The server also answers keystrokes.
    await yieldToEvents();
  }
  const gap = (a: NodeCost, b: NodeCost): number =>
    COSTS.map(({ key }) => a[key].length - b[key].length).find(Boolean) ?? 0;
  ranking.sort((a, b) => gap(a, b) || a.podsToMove - b.podsToMove || a.node.localeCompare(b.node));
  return { ranking, unknown };
}

const percent = (share: number | undefined): DrainCell => ({
  text: share === undefined ? '?' : `${Math.round(share * 100)}%`,
});

export function describeRanking({ ranking, unknown }: Ranking): DrainPage {
  const rows = ranking.map((cost) => {
    const borne = COSTS.filter(({ key }) => cost[key].length > 0);
    const verdict: DrainCell = borne[0]?.verdict ?? { text: 'Can go', tone: 'good' };
    return {
      cells: [{ text: cost.node }, verdict, { text: String(cost.podsToMove) }, percent(cost.cpu), percent(cost.memory)],
      why: borne.map(({ key, says }) => `${says}: ${listed(cost[key])}.`),
      advice: [],
    };
  });
  const free = rows.filter(({ why }) => why.length === 0).length;
  return {
    title: 'Which nodes can go?',
    headline: {
      text: `${free} of ${counted(rows.length, 'node')} can go with no trouble.`,
      detail: 'Each is checked separately. Preview several together before you remove more than one.',
      tone: free > 0 ? 'good' : 'warning',
    },
    unknown,
    sections: [
      {
        table: {
          heading: 'The safest first',
          columns: ['Node', 'If it goes', 'Pods to move', 'CPU', 'Memory'],
          rows,
        },
        advice: [],
      },
    ],
  };
}
