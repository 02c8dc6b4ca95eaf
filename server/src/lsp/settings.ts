import { DidChangeConfigurationNotification } from 'vscode-languageserver/node';
import { EVERYWHERE, type EditorSettings } from '../workspace/settings';
import type { Editor } from './editor';

const SECTION = 'leadline';

/** Takes the editor's settings by asking, or as they are pushed. Returns the function that asks. */
export function followSettings({ connection, workspace, capabilities }: Editor): () => Promise<void> {
  const canAsk = capabilities.workspace?.configuration === true;

  async function ask(): Promise<void> {
    if (!canAsk) return;
    const roots = [EVERYWHERE, ...workspace.roots];
    const questions = roots.map((root) => ({ section: SECTION, scopeUri: root || undefined }));
    const answers: (EditorSettings | null)[] | null = await connection.workspace
      .getConfiguration(questions)
      .catch(() => null);
    for (const [index, root] of roots.entries()) workspace.setEditorSettings(root, answers?.[index] ?? {});
  }

  connection.onNotification(DidChangeConfigurationNotification.type, ({ settings }) =>
    canAsk ? ask() : workspace.setEditorSettings(EVERYWHERE, settings?.[SECTION] ?? {}),
  );
  return ask;
}
