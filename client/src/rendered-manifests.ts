import { commands, type Disposable, Uri, ViewColumn, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { GetRenderedText, ListRenders, RENDER_SCHEME, RenderChanged } from '../../server/src/protocol';
import { asYamlComment, withoutIcons } from './plain-text';
import { ReadOnlyDocuments } from './read-only-documents';

export function registerRenderedManifests(client: LanguageClient): Disposable[] {
  const documents = new ReadOnlyDocuments(RENDER_SCHEME, async (uri) => {
    const outcome = await client.sendRequest(GetRenderedText, { uri: uri.toString() });
    return 'error' in outcome ? asYamlComment(outcome.error) : outcome.yaml;
  });

  async function showRenderedManifest(file = window.activeTextEditor?.document.uri): Promise<void> {
    const renders = file && workspace.isTrusted ? await client.sendRequest(ListRenders, { uri: file.toString() }) : [];
    if (renders.length === 0) {
      void window.showInformationMessage(
        workspace.isTrusted
          ? 'This file is not part of a Kustomize overlay or a Helm chart in this workspace.'
          : 'Leadline runs kustomize and helm only in a trusted workspace.',
      );
      return;
    }
    const items = renders.map(({ uri, label }) => ({ uri, label: withoutIcons(label) }));
    const chosen = items.length === 1 ? items[0] : await window.showQuickPick(items, { title: 'Show which render?' });
    if (chosen) await commands.executeCommand('vscode.open', Uri.parse(chosen.uri), ViewColumn.Beside);
  }

  return [
    documents,
    client.onNotification(RenderChanged, ({ uri }) => documents.reload(Uri.parse(uri))),
    commands.registerCommand('leadline.showRenderedManifest', showRenderedManifest),
  ];
}
