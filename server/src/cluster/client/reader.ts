import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { workerThreads } from '../../libraries';
import type { KnownCluster } from '../../kubernetes/cluster/known-cluster';
import type { Whole } from '../../kubernetes/cluster/trimming';
import type { ClusterProblem } from '../../protocol';
import { ClusterError, isRefusal } from './problems';
import type { LiveKind, Query } from '../../kubernetes/cluster/resources';
import type { Calls, Reply, Request, Update, WorkerData } from './source';

type Result<Method extends keyof Calls> = ReturnType<Calls[Method]>;

const MORE_MEMORY =
  'Use a dump of fewer kinds or namespaces, or run the command line with NODE_OPTIONS=--max-old-space-size=8192.';

/** The main thread's handle on a worker that reads one context or dump. */
export class ClusterReader {
  private readonly worker: Worker;
  private readonly pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private nextId = 0;
  private isClosed = false;
  private ended?: ClusterProblem;

  constructor(
    workerData: WorkerData,
    private readonly onUpdate: (kind: LiveKind, update: Update) => void = () => {},
    private readonly onNotice = (notice: string): void => console.error(`leadline: ${notice}`),
    private readonly onWhole: (key: string, update: Update<Whole>) => void = () => {},
  ) {
    this.worker = new (workerThreads().Worker)(join(__dirname, 'cluster-worker.js'), { workerData });
    this.worker.on('message', (reply: Reply) => this.receive(reply));
    this.worker.on('error', (error: NodeJS.ErrnoException) => {
      const problem =
        error.code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? this.end("The cluster's objects do not fit in memory.", MORE_MEMORY)
          : this.end(`Reading the cluster failed (${error.code ?? error.name}).`);
      this.receive({ kind: 'Node', update: { type: 'problem', problem } });
    });
    this.worker.on('exit', () => this.end('The connection was closed.'));
  }

  call<Method extends keyof Calls>(method: Method, ...args: Parameters<Calls[Method]>): Result<Method> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(ClusterError.of(this.ended));
      const request: Request = { id: this.nextId++, method, args };
      this.pending.set(request.id, { resolve, reject });
      this.worker.postMessage(request);
    }) as Result<Method>;
  }

  /** Adds the answer to what is known. What may not be read, or is not in the dump, is noted there as unknown. */
  async readInto(known: KnownCluster, query: Query): Promise<void> {
    try {
      known.setList(query, await this.call('list', query));
    } catch (error) {
      if (!(error instanceof ClusterError && isRefusal(error.problem))) throw error;
      known.setRefused(query, error.problem);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.call('close').catch(() => {});
    await this.worker.terminate();
  }

  private receive(reply: Reply): void {
    if ('notice' in reply) return this.onNotice(reply.notice);
    if ('whole' in reply) {
      if (!this.isClosed) this.onWhole(reply.key, reply.whole);
      return;
    }
    if ('update' in reply) {
      if (!this.isClosed) this.onUpdate(reply.kind, reply.update);
      return;
    }
    const caller = this.pending.get(reply.id);
    this.pending.delete(reply.id);
    if (reply.problem) caller?.reject(ClusterError.of(reply.problem));
    else caller?.resolve(reply.result);
  }

  private end(explanation: string, nextStep = 'Try again.'): ClusterProblem {
    const problem = (this.ended ??= { reason: 'unreachable', explanation, nextStep });
    for (const id of [...this.pending.keys()]) this.receive({ id, problem });
    return problem;
  }
}
