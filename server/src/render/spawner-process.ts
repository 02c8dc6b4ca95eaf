// The small process that starts programs for a large one. See spawner.ts.
import { start, type Exit, type Invocation, type Started } from './program';

/** With no invocation, it stops the program that has the id. */
export interface SpawnerRequest {
  id: number;
  invocation?: Invocation;
}

export interface SpawnerAnswer {
  id: number;
  exit: Exit;
}

const running = new Map<number, Started>();

process.on('message', async ({ id, invocation }: SpawnerRequest) => {
  if (!invocation) return running.get(id)?.stop();
  const started = start(invocation);
  running.set(id, started);
  const answer: SpawnerAnswer = { id, exit: await started.exit };
  running.delete(id);
  process.send!(answer, () => {});
});

function end(): void {
  for (const started of running.values()) started.stop();
  process.exit();
}

for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, end);
