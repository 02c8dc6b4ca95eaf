// The light bulbs that write to .leadline.yaml.
import { CodeActionKind, type CodeAction } from 'vscode-languageserver/node';
import type { PlainFinding } from '../analysis/plain-finding';
import { toDiagnostic } from './diagnostics';
import { toCreation, toWorkspaceEdit, type Editor } from './editor';

export function configurationActions(editor: Editor, uri: string, findings: PlainFinding[]): CodeAction[] {
  return editor.analysis.repairs.configurationOffers(uri, findings).flatMap(({ title, cured, edit: planned }) => {
    const edit = planned.isNew ? toCreation(editor, planned) : toWorkspaceEdit(editor, [planned]);
    if (!edit) return [];
    const diagnostics = cured.map((finding) => toDiagnostic(editor, uri, finding));
    return [{ title, kind: CodeActionKind.QuickFix, diagnostics, edit }];
  });
}
