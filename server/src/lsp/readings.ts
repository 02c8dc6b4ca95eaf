// What is read from a cluster on request, and asked for again after a pause.
import { readDrain } from '../cluster/reports/drain';
import { describeDrain } from '../cluster/reports/drain-report';
import { readNodeLoads } from '../cluster/reports/node-loads';
import { describeRanking, readRanking } from '../cluster/reports/ranking';
import { NothingListed, readStuck, STUCK_KINDS } from '../cluster/reports/stuck/read';
import { withSources } from '../cluster/reports/stuck/sources';
import type { ClusterReader } from '../cluster/client/reader';
import type { ClusterSession } from '../cluster/session/session';
import { RESOURCES } from '../kubernetes/cluster/resources';
import { GetNodeLoads, GetStuck, PreviewDrain, RankNodes, type Outcome, type Paced } from '../protocol';
import type { Editor } from './editor';

const SHORTEST_PAUSE_MS = 10_000;
const LONGEST_PAUSE_MS = 120_000;
const PAUSE_PER_READING_MS = 20;

export function serveReadings({ connection, analysis }: Editor, session: ClusterSession): void {
  async function paced<T>(read: (reader: ClusterReader) => Promise<T>): Promise<Outcome<T & Paced>> {
    if (!session.reader) return { error: 'No cluster is open.' };
    try {
      const started = Date.now();
      const answer = await read(session.reader);
      const earned = (Date.now() - started) * PAUSE_PER_READING_MS;
      return { ...answer, pauseMs: Math.min(Math.max(earned, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS) };
    } catch (error) {
      return { error: (error as Error).message };
    }
  }

  connection.onRequest(PreviewDrain, ({ node, others = [] }) =>
    paced(async (reader) => ({
      page: describeDrain(await readDrain(reader, { nodes: [node, ...others] }, !session.isLive)),
    })),
  );
  connection.onRequest(RankNodes, () =>
    paced(async (reader) => ({ page: describeRanking(await readRanking(reader, undefined, !session.isLive)) })),
  );
  connection.onRequest(GetNodeLoads, () => paced(async (reader) => ({ loads: await readNodeLoads(reader) })));
  connection.onRequest(GetStuck, () =>
    paced(async (reader) => {
      const question = { label: session.name, flags: session.kubectlFlags() };
      const { stuck, known } = await readStuck(reader, question).catch((error: unknown) => {
        if (error instanceof NothingListed) return { stuck: [], known: error.known };
        throw error;
      });
      const unread = STUCK_KINDS.filter((kind) => !known.hasListed(kind)).map((kind) => RESOURCES[kind].plural);
      return {
        stuck: withSources(stuck, analysis),
        unknown: known.unknown(),
        unread,
      };
    }),
  );
}
