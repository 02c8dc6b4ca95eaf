import { terminalSafe } from '../markup';
import { describe } from '../model/object';
import { Workspace } from '../analysis/workspace';
import { EXIT } from './exit';

export function warn(message: string): void {
  console.error(`leadline: ${terminalSafe(message)}`);
}

/** One run of a command: its workspace, and whether part of the work could not be done. */
export class Run {
  readonly workspace: Workspace;
  private hasFailed = false;

  /** @param helmValues Paths of values files for every chart. */
  constructor(helmValues: readonly string[] = []) {
    this.workspace = new Workspace({
      helmValues,
      onRuleError: (error, rule, object) =>
        this.fail(`the rule ${rule.id} failed on ${describe(object)} in ${object.origin.uri}: ${String(error)}`),
    });
    for (const path of helmValues) this.workspace.view.boundary.admit(path);
  }

  fail(message: string): void {
    this.hasFailed = true;
    warn(message);
  }

  exitCode(otherwise: number): number {
    return this.hasFailed ? EXIT.couldNotRun : otherwise;
  }
}
