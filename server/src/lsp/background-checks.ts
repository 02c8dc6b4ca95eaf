import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { MessageType, ShowMessageNotification, type WorkDoneProgressReporter } from 'vscode-languageserver/node';
import type { BackgroundBatch } from '../analysis/background';
import { v8 } from '../libraries';
import { isTrusted, type Editor } from './editor';
import type { Indexer } from './indexer';
import { BACKGROUND_PAUSE_MS } from './pauses';
import type { Publisher } from './publisher';
import type { Rendering } from './renders';
import { TimeSlice } from './time-slice';

/** Half the cores are left to the editor and its user. */
const AT_ONCE = Math.min(Math.ceil(availableParallelism() / 2), 4);
const POLL_MS = 20;
const MOST_HEAP_SHARE = 0.75;
const MOST_HEAP_BYTES = 2 * 2 ** 30;
const TOO_LARGE =
  'This workspace has too many builds to keep in memory, so Leadline now renders only those that your open files need. ' +
  'To check them all, run `leadline check`, or leave folders out with the setting leadline.ignore.';

/** Checks every build of the folders, whenever the open documents need nothing. */
export class BackgroundChecks {
  private wasOn = false;
  private isRunning = false;
  private isWoken = false;
  private hasStopped = false;
  private isInBatch = false;
  private pausedUntil = 0;
  private readonly slice = new TimeSlice();
  private progress?: WorkDoneProgressReporter;
  private done = 0;

  constructor(
    private readonly editor: Editor,
    private readonly indexer: Indexer,
    private readonly rendering: Rendering,
    private readonly publisher: Publisher,
  ) {
    const { background } = editor.analysis;
    background.runsWhile(() => this.isOn);
    // Half of a cluster would give closed files findings that then go away.
    publisher.holdWhile(() => this.isInBatch && !this.isPaused);
    // Whatever changes the builds is followed by an update for the open documents.
    rendering.on('idle', () => this.wake());
    editor.documents.on('edited', () => {
      this.pausedUntil = performance.now() + BACKGROUND_PAUSE_MS;
      if (this.isInBatch) background.interrupt();
    });
  }

  stop(): void {
    this.hasStopped = true;
    this.wasOn = false;
  }

  private get isOn(): boolean {
    return this.editor.withBackgroundChecks && isTrusted(this.editor) && !this.hasStopped;
  }

  private get isPaused(): boolean {
    return performance.now() < this.pausedUntil || this.indexer.isBusy || this.rendering.isBusy;
  }

  private wake(): void {
    if (this.wasOn && !this.isOn) {
      this.editor.analysis.background.drop();
      this.publisher.republishAll();
    }
    this.wasOn = this.isOn;
    this.isWoken = true;
    if (this.isOn && !this.isRunning) void this.run();
  }

  private async run(): Promise<void> {
    const { editor, publisher } = this;
    this.isRunning = true;
    this.done = 0;
    try {
      while (this.isOn && this.isWoken) {
        const batch = await this.inTurn(() => {
          this.isWoken = false;
          return editor.analysis.background.nextBatch();
        });
        if (batch) await this.check(batch);
        if (batch) this.isWoken = true;
        else await this.publishHeld();
      }
    } catch (error) {
      editor.log(error, 'Checking the builds failed');
    }
    publisher.releaseHeld();
    if (this.done > 1) editor.analysis.saveVerdicts();
    this.progress?.done();
    this.progress = undefined;
    this.isRunning = this.isInBatch = false;
  }

  private async check({ ids, areWriters, due }: BackgroundBatch): Promise<void> {
    const { background } = this.editor.analysis;
    const total = this.done + due;
    const report = (): void =>
      this.progress?.report(Math.floor((100 * this.done) / total), `checking builds, ${this.done} of ${total}`);
    if (due > 0) {
      this.progress ??= await this.beginProgress();
      report();
    }

    this.isInBatch = true;
    const render = async (id: string): Promise<void> => {
      while (this.isOn && background.isDue(id)) await this.inTurn(() => background.render(id));
      if (!this.isOn) return;
      this.done++;
      report();
      if (isShortOfMemory()) this.giveUp();
    };
    const limit = pLimit(AT_ONCE);
    await Promise.all(ids.filter((id) => background.isDue(id)).map((id) => limit(render, id)));
    const hasNews = await this.inTurn(() => background.learn());
    if (!hasNews && !areWriters) {
      for (const id of ids) await this.inTurn(() => background.judge(id));
      await this.publishHeld();
    }
    this.isInBatch = false;
  }

  private async publishHeld(): Promise<void> {
    const steps = this.publisher.publishHeld();
    while (await this.inTurn(() => !steps.next().done));
  }

  /** Does some work once the editor needs nothing, unless the checks have been turned off by then. */
  private async inTurn<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    if (this.slice.isOver) await this.slice.giveWay();
    while (this.isOn && (this.isPaused || this.publisher.isBusy)) await sleep(POLL_MS);
    return this.isOn ? work() : undefined;
  }

  private async beginProgress(): Promise<WorkDoneProgressReporter> {
    const progress = await this.editor.connection.window.createWorkDoneProgress();
    progress.begin('Leadline', 0);
    return progress;
  }

  private giveUp(): void {
    this.hasStopped = true;
    this.rendering.resume();
    const message = { type: MessageType.Warning, message: TOO_LARGE };
    void this.editor.connection.sendNotification(ShowMessageNotification.type, message);
  }
}

function isShortOfMemory(): boolean {
  const { used_heap_size: used, heap_size_limit: limit } = v8().getHeapStatistics();
  return used > Math.min(MOST_HEAP_SHARE * limit, MOST_HEAP_BYTES);
}
