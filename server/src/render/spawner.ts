// On Linux, Node forks to start a program, which blocks it for longer the more memory it has. So once it has started
// a few, it leaves the rest to a small process.
import type { ChildProcess } from 'node:child_process';
import { childProcess } from '../libraries';
import { start, type Exit, type Invocation, type Started } from './program';
import type { SpawnerAnswer, SpawnerRequest } from './spawner-process';

/** Starting the spawner costs as much as this many forks. */
const BURST = 8;
const IDLE_MS = 2000;

let script: string | undefined;
let spawner: Spawner | undefined;
let recentStarts: number[] = [];

/** @param path Of the bundle of spawner-process.ts. */
export function useSpawner(path: string): void {
  if (process.platform === 'linux') script = path;
}

export function startProgram(invocation: Invocation): Started {
  const now = performance.now();
  recentStarts = [...recentStarts.slice(1 - BURST).filter((time) => now - time < IDLE_MS), now];
  if (script && recentStarts.length === BURST) spawner ??= new Spawner(script);
  return spawner ? spawner.start(invocation) : start(invocation);
}

class Spawner {
  private readonly process: ChildProcess;
  private readonly waiting = new Map<number, (exit: Exit | undefined) => void>();
  private readonly idle = setTimeout(() => this.waiting.size === 0 && this.close(), IDLE_MS).unref();
  private lastId = 0;

  constructor(path: string) {
    // It has no use for these, and reading certificates would double its start.
    const env = { ...process.env, NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined };
    const execArgv = ['--max-semi-space-size=1'];
    this.process = childProcess().fork(path, { env, execArgv, serialization: 'advanced', stdio: 'ignore' });
    this.process.on('message', ({ id, exit }: SpawnerAnswer) => this.finish(id, exit));
    for (const event of ['error', 'disconnect']) this.process.on(event, () => this.close());
    this.process.unref();
  }

  start(invocation: Invocation): Started {
    const id = ++this.lastId;
    let stop = (): void => {
      this.send({ id });
      this.finish(id, { type: 'not started', code: 'ABORT_ERR' });
    };
    const exit = new Promise<Exit | undefined>((resolve) => this.waiting.set(id, resolve)).then((answer) => {
      if (answer) return answer;
      const again = start(invocation);
      stop = again.stop;
      return again.exit;
    });
    this.process.channel?.ref();
    this.send({ id, invocation });
    return { exit, stop: () => stop() };
  }

  private send(request: SpawnerRequest): void {
    this.process.send(request, () => {});
  }

  private finish(id: number, exit: Exit | undefined): void {
    this.waiting.get(id)?.(exit);
    this.waiting.delete(id);
    if (this.waiting.size > 0) return;
    this.process.channel?.unref();
    this.idle.refresh();
  }

  /** If it has died, this process runs what was waiting, and all that follows. */
  private close(): void {
    if (spawner === this) spawner = undefined;
    if (this.waiting.size > 0) script = undefined;
    for (const id of [...this.waiting.keys()]) this.finish(id, undefined);
    if (this.process.connected) this.process.disconnect();
  }
}
