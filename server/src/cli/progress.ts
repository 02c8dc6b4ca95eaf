const QUIET_MS = 700;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** One line on a terminal's standard error, once a run has gone on long enough to wonder about. */
export class Progress {
  private nextDraw = Date.now() + QUIET_MS;
  private isDrawn = false;

  show(activity: string, done: number, total: number): void {
    if (Date.now() >= this.nextDraw) this.showNow(activity, done, total);
  }

  /** For work that may tell nothing more for long. */
  showNow(activity: string, done: number, total: number): void {
    if (!process.stderr.isTTY) return;
    this.nextDraw = Date.now() + REDRAW_MS;
    this.isDrawn = true;
    process.stderr.write(`${CLEAR_LINE}${activity} ${done}/${total}`);
  }

  clear(): void {
    if (this.isDrawn) process.stderr.write(CLEAR_LINE);
    this.isDrawn = false;
  }
}
