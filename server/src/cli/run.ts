import { buffer } from 'node:stream/consumers';
import { terminalSafe } from '../markup';
import { Analysis, type AnalysisOptions } from '../analysis/analysis';
import type { Batch } from '../analysis/batch';
import { existing } from '../analysis/inputs';
import { parseVersion } from '../kubernetes/version';
import { quote } from '../model/wording';
import { EXIT } from './exit';
import { Progress } from './progress';
import { openCache } from '../cache/open';
import { compileLessEagerly } from './compiler';

/** In files or builds. */
const LONG_ACTIVITY = 50;

export function warn(message: string): void {
  console.error(`leadline: ${terminalSafe(message)}`);
}

export interface RenderOptions {
  helmValues?: string[];
  kubernetesVersion?: string;
  /** False for `--no-cache`. */
  cache?: boolean;
}

/** Throws if one of them cannot be used. */
export function renderOptionsOf({
  helmValues = [],
  kubernetesVersion,
  cache,
}: RenderOptions): Omit<AnalysisOptions, 'onRuleError'> {
  if (kubernetesVersion !== undefined && parseVersion(kubernetesVersion) === undefined)
    throw new Error(`${quote(kubernetesVersion)} is not a Kubernetes version. Write it like 1.34.`);
  return {
    helmValues: helmValues.map((file) => existing(file)),
    kubernetesVersion,
    cache: cache === false ? undefined : openCache(),
  };
}

/** One run of a command: its analysis, and whether part of the work could not be done. */
export class Run {
  readonly analysis: Analysis;
  readonly progress = new Progress();
  private hasFailed = false;

  constructor(options: Omit<AnalysisOptions, 'onRuleError'> = {}) {
    this.analysis = new Analysis({
      ...options,
      usesThreads: true,
      onRuleError: (error, { rule, object, uri }) =>
        this.fail(`the rule ${rule} failed on ${object} in ${uri}: ${String(error)}`),
    });
  }

  batch(paths: readonly string[]): Batch {
    const { progress } = this;
    const observer = {
      show(activity: string, done: number, total: number): void {
        if (total >= LONG_ACTIVITY) compileLessEagerly();
        progress.show(activity, done, total);
      },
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
