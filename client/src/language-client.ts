import { type ExtensionContext, extensions, workspace } from 'vscode';
import { LanguageClient, type NodeModule, RevealOutputChannelOn, TransportKind } from 'vscode-languageclient/node';
import { EnvironmentChanged, type InitializationOptions, SERVER_NODE_FLAGS } from '../../server/src/protocol';
import { copyActions } from './copy-commands';
import { linkToRuleEntry } from './help';
import { completeLineEndFix } from './line-ends';
import { showOtherFiles } from './other-file-fixes';
import { documentSelector } from './relevant-documents';

function environment(): InitializationOptions {
  return {
    trusted: workspace.isTrusted,
    hasFetchCommand: true,
    yamlSyntaxShownElsewhere: extensions.getExtension('redhat.vscode-yaml') !== undefined,
  };
}

/** The server's process starts with `start()` or the first request, not here. */
export function createLanguageClient(context: ExtensionContext): LanguageClient {
  const server = (...flags: string[]): NodeModule => ({
    module: context.asAbsolutePath('dist/server.js'),
    transport: TransportKind.ipc,
    options: { execArgv: [...SERVER_NODE_FLAGS, ...flags] },
  });
  const client = new LanguageClient(
    'leadline',
    'Leadline',
    { run: server(), debug: server('--inspect=6009') },
    {
      documentSelector,
      initializationOptions: environment,
      synchronize: { configurationSection: 'leadline' },
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: {
        handleDiagnostics(uri, diagnostics, next) {
          diagnostics.forEach(linkToRuleEntry);
          next(uri, diagnostics);
        },
        async provideCodeActions(document, range, actionContext, token, next) {
          const actions = await next(document, range, actionContext, token);
          for (const action of actions ?? []) {
            completeLineEndFix(document, action);
            showOtherFiles(document, action);
          }
          return [...copyActions(actionContext.diagnostics), ...(actions ?? [])];
        },
      },
    },
  );

  const sendEnvironment = async (): Promise<void> => {
    if (client.needsStop()) await client.sendNotification(EnvironmentChanged, environment());
  };
  context.subscriptions.push(
    workspace.onDidGrantWorkspaceTrust(sendEnvironment),
    extensions.onDidChange(sendEnvironment),
  );
  return client;
}
