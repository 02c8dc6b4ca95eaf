import { independent, onlyAnswerTo } from '../fixes/candidates';
import type { FileEdit, Finding, OfferedFix, TriedFix } from '../model/finding';
import type { Trials } from './trials';

// One fix can uncover another, or overlap one and have to wait its turn.
const MAX_PASSES = 25;

export interface Fixed {
  text: string;
  applied: number;
}

/** Fix-all writes only the file that it was asked for. */
export function staysIn(uri: string, edits: readonly FileEdit[]): boolean {
  return edits.every((edit) => edit.uri === uri);
}

/** Applies a file's safe fixes to the trials' draft. The workspace is left as it was. */
export async function fixAll(trials: Trials, uri: string): Promise<Fixed> {
  if (trials.reading([uri]).length === 0) return fixPlainFile(trials, uri);
  let applied = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const fixes = await nextFixes(trials, uri);
    if (fixes.length === 0) break;
    applied += fixes.length;
    trials.draft.apply(fixes.flat());
  }
  return { text: trials.draft.text(uri), applied };
}

/** The same for a file that no renderer reads, where there is nothing to wait for. */
export function fixPlainFile(trials: Trials, uri: string): Fixed {
  const { draft } = trials;
  let applied = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const candidates = answers(trials, uri, draft.findings(uri));
    const fixes = safeEdits(
      candidates.map(({ finding, fix, edits }) => trials.attemptInFile(uri, finding, fix, edits)),
    );
    if (fixes.length === 0) break;
    applied += fixes.length;
    draft.apply(fixes.flat());
  }
  return { text: draft.text(uri), applied };
}

async function nextFixes(trials: Trials, uri: string): Promise<FileEdit[][]> {
  const { draft, workspace } = trials;
  const shown = workspace.builds.wantedFor([uri]);
  const renders = await Promise.all(shown.map((build) => trials.render(build)));
  const candidates = answers(trials, uri, draft.findings(uri, renders));
  const tried = await Promise.all(candidates.map(({ finding, fix }) => trials.attempt(uri, finding, fix)));
  const fixes = safeEdits(tried);
  // Each was tried alone.
  return fixes.length > 1 && (await breaksBuild(trials, uri, fixes.flat())) ? fixes.slice(0, 1) : fixes;
}

async function breaksBuild(trials: Trials, uri: string, edits: FileEdit[]): Promise<boolean> {
  const texts = trials.draft.textsAfter(edits);
  const pairs = await Promise.all(
    trials.reading([uri]).map((build) => Promise.all([trials.render(build), trials.render(build, texts)])),
  );
  return pairs.some(([before, after]) => 'text' in before.rendering && !('text' in after.rendering));
}

interface Candidate {
  finding: Finding;
  fix: OfferedFix;
  edits: FileEdit[];
}

/** All are planned before any is tried, because a trial moves the text that plans are made from. */
function answers(trials: Trials, uri: string, findings: Finding[]): Candidate[] {
  return findings.flatMap((finding) => {
    const fix = onlyAnswerTo(finding);
    const edits = fix && trials.editsOf(uri, finding, fix);
    return edits ? [{ finding, fix, edits }] : [];
  });
}

function safeEdits(tried: (TriedFix | undefined)[]): FileEdit[][] {
  return independent(tried.flatMap((fix) => (fix?.safe ? [fix.edits] : [])));
}
