import { CodeActionKind, type CodeAction } from 'vscode-languageserver/node';
import type { TriedFixes } from '../analysis/repairs';
import type { FileEdit, PlainFinding } from '../analysis/plain-finding';
import { suppressionEdits } from '../config/suppression';
import { canonical } from '../model/uris';
import { FETCH_COMMAND } from '../protocol';
import { configurationActions } from './configuration-actions';
import { toDiagnostic } from './diagnostics';
import { toWorkspaceEdit, type Editor } from './editor';
import { withTriedFixes } from './editor-trials';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.leadline`;

const MOST_FINDINGS = 50;

export function serveCodeActions(editor: Editor): void {
  editor.connection.onCodeAction(({ textDocument, range, context: { only } }, token) => {
    const uri = canonical(textDocument.uri);
    const file = editor.analysis.texts.get(uri);
    if (!file || uri.startsWith('leadline-')) return [];
    const isAskedFor = (kind: string): boolean => only?.some((prefix) => `${kind}.`.startsWith(`${prefix}.`)) ?? false;

    const [start, end] = [file.lines.offset(range.start), file.lines.offset(range.end)];
    const all = !only || isAskedFor(CodeActionKind.QuickFix) ? editor.analysis.checks.findings(uri) : [];
    const touched = all.filter((finding) => finding.start <= end && finding.end >= start);
    // People ask from anywhere on the line.
    const onLine = all.filter((finding) => file.lines.position(finding.start).line === range.start.line);
    const findings = (touched.length > 0 ? touched : onLine).slice(0, MOST_FINDINGS);
    return withTriedFixes(editor, uri, token, async (trials) => [
      ...withoutRepeats([
        ...(await Promise.all(findings.map((finding) => fixes(editor, trials, uri, finding)))).flat(),
        ...findings.flatMap((finding) => fetching(editor, uri, finding)),
        ...findings.flatMap((finding) => suppressions(editor, uri, finding)),
        ...(!only || isAskedFor(CodeActionKind.QuickFix) ? configurationActions(editor, uri, findings) : []),
      ]),
      ...(isAskedFor(FIX_ALL) ? await fixEverything(editor, trials) : []),
    ]);
  });
}

function quickFix(editor: Editor, uri: string, finding: PlainFinding, title: string, edits: FileEdit[]): CodeAction {
  return {
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(editor, uri, finding)],
    edit: toWorkspaceEdit(editor, edits),
  };
}

async function fixes(editor: Editor, trials: TriedFixes, uri: string, finding: PlainFinding): Promise<CodeAction[]> {
  return (await trials.of(finding)).map(({ title, edits }, index) => ({
    ...quickFix(editor, uri, finding, title, edits),
    isPreferred: index === 0,
  }));
}

function fetching(editor: Editor, uri: string, finding: PlainFinding): CodeAction[] {
  if (finding.skipCause !== 'unfetched') return [];
  const command = { title: 'Fetch the charts and bases that this workspace declares', command: FETCH_COMMAND };
  return [
    { title: command.title, kind: CodeActionKind.QuickFix, diagnostics: [toDiagnostic(editor, uri, finding)], command },
  ];
}

function suppressions(editor: Editor, uri: string, finding: PlainFinding): CodeAction[] {
  const edits = suppressionEdits(editor.analysis.texts.get(uri)!.text, finding);
  if (!edits) return [];
  return [
    quickFix(editor, uri, finding, `Ignore ${finding.rule} on this line`, [{ ...edits.line, uri }]),
    quickFix(editor, uri, finding, `Ignore ${finding.rule} in this file`, [{ ...edits.file, uri }]),
  ];
}

async function fixEverything(editor: Editor, trials: TriedFixes): Promise<CodeAction[]> {
  const edit = await trials.allSafe();
  if (!edit) return [];
  return [
    {
      title: 'Apply all safe Leadline fixes',
      kind: FIX_ALL,
      edit: toWorkspaceEdit(editor, [edit]),
    },
  ];
}

function withoutRepeats(actions: CodeAction[]): CodeAction[] {
  return [...new Map(actions.map((action) => [JSON.stringify([action.title, action.edit]), action])).values()];
}
