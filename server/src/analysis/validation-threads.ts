// Has the other cores validate. They only ever say that an object passes, so no finding and no order depends on them.
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { keyOf } from '../engine/passed-validations';
import { workerThreads } from '../libraries';
import { perObject } from '../model/caching';
import type { ObjectText, Validation } from '../model/validation';
import { firstValidationOf } from '../predictions/api/first-validation';
import { STATE, type Share } from './validation-share';
import type { Workspace } from './workspace';

/** A thread needs as long to start and warm up as so many objects take. */
const OBJECTS_FOR_A_THREAD = 600;
const MOST_THREADS = 6;
const HEAP_MIB = 256;

export class ValidationThreads {
  private readonly workers: Worker[] = [];
  private readonly places = new Map<string, [states: Uint8Array, index: number]>();

  /** @param script The bundle of validation-worker.ts. */
  constructor(
    private readonly workspace: Workspace,
    private readonly script: string,
    private readonly spareCores = availableParallelism() - 1,
  ) {}

  /**
   * Nothing needs to wait for the threads to end.
   * @param uris The files and outputs that are about to be judged, in that order.
   */
  async start(uris: readonly string[]): Promise<void> {
    const { files, passed } = this.workspace;
    const threadsFor = (count: number): number =>
      Math.min(Math.floor(count / OBJECTS_FOR_A_THREAD), this.spareCores, MOST_THREADS);
    if (threadsFor(uris.reduce((sum, uri) => sum + (files.get(uri)?.objects.length ?? 0), 0)) === 0) return;
    const due = [...this.validationsIn(uris)].filter(([key]) => !passed.knows(key) && !this.places.has(key));
    const count = threadsFor(due.length);
    passed.ahead = (key) => {
      const place = this.places.get(key);
      return place !== undefined && Atomics.compareExchange(...place, STATE.open, STATE.taken) === STATE.passed;
    };
    const shares = Array.from({ length: count }, (_, rank) => due.filter((_, index) => index % count === rank));
    await Promise.all(shares.map((share) => this.startOne(share)));
  }

  stop(): void {
    for (const worker of this.workers.splice(0)) void worker.terminate();
  }

  private validationsIn(uris: readonly string[]): Map<string, Validation> {
    const { files, engine } = this.workspace;
    const validations = uris.flatMap((uri) => {
      const file = files.get(uri);
      if (!file?.objects.length) return [];
      return engine.query(file.reading, (context) =>
        file.objects.flatMap((each) => firstValidationOf(each, context) ?? []),
      );
    });
    return new Map(validations.map((validation) => [keyOf(validation), validation]));
  }

  private startOne(due: readonly [key: string, Validation][]): Promise<unknown> {
    const states = new Uint8Array(new SharedArrayBuffer(due.length));
    // Only the text is sent, and each once.
    const bare = perObject(({ text }: ObjectText['document']) => ({ text }));
    const sent = <T extends ObjectText>(each: T): T => ({ ...each, document: bare(each.document) });
    const validations = due.map(([key, validation], index) => {
      this.places.set(key, [states, index]);
      const { definedBy } = validation;
      return { ...sent(validation), definedBy: typeof definedBy === 'string' ? definedBy : sent(definedBy) };
    });
    const worker = new (workerThreads().Worker)(this.script, {
      workerData: { validations, states } satisfies Share,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB },
    });
    // The main thread validates whatever a thread that dies has left.
    worker.on('error', () => {}).unref();
    this.workers.push(worker);
    return new Promise((resolve) => worker.on('exit', resolve));
  }
}
