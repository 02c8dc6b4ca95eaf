import type { ExtensionContext } from 'vscode';
import { registerCaret } from './caret';
import { registerClusterChecks } from './cluster/checks';
import { registerClusterDocuments } from './cluster/documents';
import { registerDrainPreview } from './cluster/drain-preview';
import { registerNodeCommands } from './cluster/node-commands';
import { NodeView } from './cluster/node-view';
import { ClusterSession } from './cluster/session';
import { registerSourceCommands } from './cluster/source-commands';
import { registerStuckView } from './cluster/stuck-view';
import { registerFetchCharts } from './fetch-charts';
import { registerHelp } from './help';
import { createLanguageClient } from './language-client';
import { registerLanguageStatus } from './language-status';
import { registerNodesTable } from './nodes-table/panel';
import { registerOtherFileFixes } from './other-file-fixes';
import { registerPastedText } from './pasted-text';
import { startOnRelevantDocument } from './relevant-documents';
import { registerRenderedManifests } from './rendered-manifests';
import { startForWorkspace } from './workspace-start';

let stopServer: (() => Promise<void>) | undefined;

export function activate(context: ExtensionContext): void {
  const client = createLanguageClient(context);
  const session = new ClusterSession(client, context.workspaceState);
  stopServer = () => client.dispose();

  context.subscriptions.push(
    session,
    new NodeView(client, session),
    ...registerStuckView(client, session),
    ...registerSourceCommands(client, session),
    ...registerNodeCommands(session),
    ...registerNodesTable(client, session, context.extensionUri),
    ...registerClusterDocuments(client, session),
    ...registerDrainPreview(client, session, context.extensionUri),
    ...registerClusterChecks(client, session, context.workspaceState),
    ...registerRenderedManifests(client),
    ...registerFetchCharts(client, context.workspaceState),
    ...registerPastedText(client),
    registerOtherFileFixes(),
    ...registerLanguageStatus(client),
    ...registerCaret(client),
    ...registerHelp(context),
    startOnRelevantDocument(client),
    startForWorkspace(client),
  );
}

export async function deactivate(): Promise<void> {
  await stopServer?.();
}
