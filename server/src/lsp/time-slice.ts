import { setImmediate } from 'node:timers/promises';

// A keystroke that arrives during background work waits at most this long, plus one file.
const SLICE_MS = 1;

export class TimeSlice {
  private end = performance.now() + SLICE_MS;

  get isOver(): boolean {
    return performance.now() > this.end;
  }

  /** A message takes several turns of the event loop to be read, handled and answered. */
  async giveWay(): Promise<void> {
    for (let turn = 0; turn < 6; turn++) await setImmediate();
    this.end = performance.now() + SLICE_MS;
  }
}
