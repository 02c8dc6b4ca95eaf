// A finding in a branch that no values switch on counts only if helm gives it with the branch switched on.
import type { SourceFile } from '../files/source-file';
import { ownFindings } from '../findings/file-findings';
import { isSlip } from '../findings/reconcile';
import { addToList } from '../kubernetes/label-indexes';
import type { Build, RenderRequest } from '../model/build';
import { faultOf, isSameFault, type Finding } from '../model/finding';
import { isRenderedTemplate } from '../render/helm/chart-template';
import { switchedOn } from '../render/helm/switched-on';
import { parseTemplate } from '../render/helm/template-syntax';
import { withTexts } from '../render/sources';
import { LineIndex } from '../syntax/text';
import type { Builds } from '../render/builds';
import { Draft, type Original } from './draft';

/** It outlasts edits of other lines, so that the finding does not blink. */
const keyOf = ({ lines }: SourceFile, finding: Finding): string =>
  `${faultOf(finding)} ${lines.line(lines.position(finding.start).line)}`;

export class BranchTrials {
  /** A template that many releases share is tried with the first of them, whichever is rendered first. */
  private readonly tried = new Map<string, { text: string; build: string }>();
  private readonly failing = new Map<string, Set<string>>();

  constructor(private readonly workspace: Original & { builds: Builds }) {}

  failsWhenOn(file: SourceFile, finding: Finding): boolean {
    return this.failing.get(file.reading.origin.uri)?.has(keyOf(file, finding)) ?? false;
  }

  /** @param uris The files that the build reads. */
  async run(build: Build, request: RenderRequest, uris: readonly string[]): Promise<void> {
    const { workspace } = this;
    for (const uri of uris) {
      const file = workspace.files.get(uri);
      if (!file || file.text !== request.files.text(uri) || !isRenderedTemplate(request.files, uri)) continue;
      const { text } = file;
      const before = this.tried.get(uri);
      if (before?.text === text && this.comesBefore(before.build, build.id)) continue;
      const trial = { text, build: build.id };
      this.tried.set(uri, trial);

      const { settingsOf, checking } = workspace.engine.host;
      const suspects = [...ownFindings(file, settingsOf(uri), checking)].filter(
        (finding) => finding.severity !== 'info' && !isSlip(file, finding, true),
      );
      const nodes = suspects.length > 0 ? parseTemplate(text) : [];
      const byText = new Map<string, { finding: Finding; key: string; line: number }[]>();
      for (const finding of suspects) {
        const switched = switchedOn(text, nodes, finding.start);
        const { line } = file.lines.position(finding.start);
        if (switched !== undefined) addToList(byText, switched, { finding, key: keyOf(file, finding), line });
      }

      const failing = new Set<string>();
      for (const [switched, group] of byText) {
        const files = withTexts(request.files, [[uri, switched]]);
        // A trial that cannot be run proves nothing.
        const rendering = await build.render!({ ...request, files, isForOutput: true }).catch(() => ({ skipped: '' }));
        if (request.signal.aborted) return;
        const draft = new Draft(workspace);
        const lines = new LineIndex(switched);
        const found = draft.project({ build, rendering, files }).filter((other) => other.uri === uri);
        draft.dispose();
        for (const { finding, key, line } of group) {
          const isTwin = (other: Finding): boolean =>
            other.rule === finding.rule && (isSameFault(other, finding) || lines.position(other.start).line === line);
          if (found.some((other) => isTwin(other.finding))) failing.add(key);
        }
      }
      if (this.tried.get(uri) === trial) this.failing.set(uri, failing);
    }
  }

  private comesBefore(id: string, other: string): boolean {
    const { builds } = this.workspace;
    const [one, two] = [id, other].map((each) => builds.all.findIndex((build) => build.id === each));
    return one! >= 0 && one! < two!;
  }
}
