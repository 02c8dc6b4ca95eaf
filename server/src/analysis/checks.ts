import { isFileUri } from '../model/uris';
import type { FileCoverage } from '../protocol';
import { Baselines } from './baselines';
import { fileCoverageOf } from './file-coverage';
import { plainFindings, type PlainFinding } from './plain-finding';
import type { Workspace } from './workspace';

/** The findings of each document, marked by its baseline, and which documents may have new ones. */
export class Checks {
  private readonly baselines: Baselines;

  constructor(private readonly workspace: Workspace) {
    this.baselines = new Baselines(workspace);
  }

  /** The document is no longer stale afterwards. */
  findings(uri: string): PlainFinding[] {
    return plainFindings(this.workspace, uri, this.baselines.mark(uri, this.workspace.findings(uri)));
  }

  /** Those of the objects that start before `offset`. None if a render has a say in them. */
  findingsAbove(uri: string, offset: number): PlainFinding[] {
    return plainFindings(this.workspace, uri, this.baselines.mark(uri, this.workspace.findingsAbove(uri, offset)));
  }

  /** Whether a closed file lies in the folders, or has a finding of a build that is in use. */
  isShownWhenClosed(uri: string): boolean {
    return isFileUri(uri) && (this.workspace.view.rootOf(uri) !== undefined || this.workspace.isReached(uri));
  }

  coverageOf(uri: string, isTrusted: boolean): FileCoverage | null {
    return fileCoverageOf(this.workspace, uri, isTrusted);
  }

  /** Also yields those that become stale meanwhile. */
  *staleUris(): Iterable<string> {
    yield* this.workspace.stale;
  }

  isStale(uri: string): boolean {
    return this.workspace.stale.has(uri);
  }

  markStale(uri: string): void {
    this.workspace.markStale(uri);
  }

  markAllStale(): void {
    for (const uri of this.workspace.files.keys()) this.workspace.markStale(uri);
  }

  markSeen(uri: string): void {
    this.workspace.stale.delete(uri);
  }

  /** A fault is why it cannot be used. */
  baselineOf(uri: string): { path: string; fault?: string } | undefined {
    const baseline = this.baselines.for(uri);
    return baseline && { path: baseline.path, fault: baseline.fault };
  }

  mayBeBaseline(path: string): boolean {
    return this.baselines.mayBeAt(path);
  }

  /** Returns whether any has changed. */
  reloadBaselines(): boolean {
    return this.baselines.reload();
  }
}
