import { buffer } from 'node:stream/consumers';
import { terminalSafe } from '../markup';
import { Analysis, type AnalysisOptions } from '../analysis/analysis';
import type { Batch } from '../analysis/batch';
import { EXIT } from './exit';
import { Progress } from './progress';

export function warn(message: string): void {
  console.error(`leadline: ${terminalSafe(message)}`);
}

/** One run of a command: its analysis, and whether part of the work could not be done. */
export class Run {
  readonly analysis: Analysis;
  readonly progress = new Progress();
  private hasFailed = false;

  constructor(options: Omit<AnalysisOptions, 'onRuleError'> = {}) {
    this.analysis = new Analysis({
      ...options,
      onRuleError: (error, { rule, object, uri }) =>
        this.fail(`the rule ${rule} failed on ${object} in ${uri}: ${String(error)}`),
    });
  }

  batch(paths: readonly string[]): Batch {
    const { progress } = this;
    const observer = {
      show: progress.show.bind(progress),
      clear: () => progress.clear(),
      note: warn,
      fail: (message: string) => this.fail(message),
    };
    return this.analysis.batch(paths, observer, () => buffer(process.stdin));
  }

  fail(message: string): void {
    this.hasFailed = true;
    warn(message);
  }

  exitCode(otherwise: number): number {
    return this.hasFailed ? EXIT.couldNotRun : otherwise;
  }
}
