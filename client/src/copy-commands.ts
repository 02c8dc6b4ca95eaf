import { CodeAction, CodeActionKind, type Diagnostic } from 'vscode';
import type { Stuck } from '../../server/src/protocol';

/** A quick fix for each kubectl command that cures a pasted object. The server sends them as a diagnostic's data. */
export function copyActions(diagnostics: readonly Diagnostic[]): CodeAction[] {
  return diagnostics.flatMap((diagnostic) => {
    const { data } = diagnostic as { data?: Partial<Pick<Stuck, 'commands'>> };
    return (diagnostic.source === 'leadline' ? (data?.commands ?? []) : []).map(({ title, command }) => {
      const action = new CodeAction(`Copy the command: ${title}`, CodeActionKind.QuickFix);
      action.diagnostics = [diagnostic];
      action.command = { title, command: 'leadline.copyCommand', arguments: [command] };
      return action;
    });
  });
}
