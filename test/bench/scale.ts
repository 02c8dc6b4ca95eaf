import { join } from 'node:path';
import { inTurns, median, row } from './measure';
import { openSession, OUR_SERVER } from './session';
import { writeWorkspace } from './workloads';

export async function benchScale(scratch) {
  const [empty, tenth, full] = [0, 1000, 10_000].map((files) => {
    const folder = join(scratch, `workspace-${files}`);
    const faults = writeWorkspace(folder, files);
    return async (use) => {
      const session = await openSession(process.execPath, OUR_SERVER, folder, 1000);
      const result = await use(session, () => session.checked(faults));
      await session.stop();
      return result;
    };
  });

  const editsAfterIndexing = async (session, checked) => {
    await checked();
    return median((await inTurns(21, session.edit))[0]);
  };
  async function editsWhileIndexing(session, checked) {
    let isDone = false;
    void checked().then(() => (isDone = true));
    const times = [];
    while (!isDone && times.length < 21) times.push(await session.edit());
    return median(times);
  }
  const indexing = async (session, checked) => ({ time: await checked(), memory: session.memory() });

  const [alone, after, during] = (
    await inTurns(
      5,
      () => empty(editsAfterIndexing),
      () => full(editsAfterIndexing),
      () => full(editsWhileIndexing),
    )
  ).map(median);
  row('An edit among 10,000 manifests, beside an empty workspace', after, alone, 'ms', 2);
  row('The same while they are being indexed', during, alone, 'ms', 2);
  const runs = await inTurns(
    5,
    () => full(indexing),
    () => tenth(indexing),
  );
  row(
    'Indexing and checking 10,000 manifests, beside 1,000',
    ...runs.map((results) => median(results.map(({ time }) => time))),
    'ms',
    12,
  );
  row('Memory after that', ...runs.map((results) => median(results.map(({ memory }) => memory))), 'MB', 12);
}
