import {
  CodeActionKind,
  TextDocumentSyncKind,
  type Connection,
  type ServerCapabilities,
} from 'vscode-languageserver/node';
import { EnvironmentChanged } from '../protocol';
import { canonical, fileUri } from '../model/uris';
import { EditorAnalysis } from '../analysis/editor-analysis';
import { serveAssistance } from './assistance';
import { BackgroundChecks } from './background-checks';
import { followBaselines } from './baselines';
import { serveCluster } from './cluster';
import { FIX_ALL, serveCodeActions } from './code-actions';
import { serveCoverage } from './coverage';
import { Documents } from './documents';
import { isTrusted, type Editor } from './editor';
import { serveFetch } from './fetch';
import { Indexer } from './indexer';
import { serveNavigation } from './navigation';
import { Publisher } from './publisher';
import { Rendering } from './renders';
import { followSettings } from './settings';
import { serveTextChecks } from './text-checks';
import { openCache } from '../cache/open';

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, willSave: true, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
  hoverProvider: true,
  completionProvider: { resolveProvider: true, triggerCharacters: ['.'] },
  definitionProvider: true,
  referencesProvider: true,
  workspaceSymbolProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

export function serve(connection: Connection): void {
  const log = (error: unknown, doing = 'Unexpected error'): void =>
    connection.console.error(`${doing}: ${(error as Error)?.stack ?? error}`);
  process.on('unhandledRejection', (error) => log(error));

  connection.onInitialize(({ capabilities, initializationOptions, workspaceFolders, rootUri, rootPath }) => {
    const analysis = new EditorAnalysis({
      cache: openCache(),
      onRuleError: (error, { rule, object }) => log(error, `The rule ${rule} failed on ${object}`),
    });
    const documents = new Documents(connection, analysis);
    const editor: Editor = {
      connection,
      analysis,
      documents,
      capabilities,
      environment: { ...initializationOptions },
      withSchemas: true,
      withBackgroundChecks: true,
      log,
    };
    const rootUris = workspaceFolders?.map(({ uri }) => uri) ?? [rootUri ?? (rootPath && fileUri(rootPath))];
    analysis.texts.setRoots(rootUris.flatMap((uri) => (uri ? canonical(uri) : [])));

    const indexer = new Indexer(editor);
    const publisher = new Publisher(editor, indexer);
    const rendering = new Rendering(editor, indexer);
    const background = new BackgroundChecks(editor, indexer, rendering, publisher);
    analysis.previews.onWanted(() => {
      rendering.resume();
      return isTrusted(editor);
    });
    const fetching = serveFetch(editor, indexer, rendering);
    const cluster = serveCluster(editor);
    serveCodeActions(editor);
    serveAssistance(editor);
    serveNavigation(editor, indexer);
    serveTextChecks(editor, indexer);
    serveCoverage(editor);
    followBaselines(editor, indexer, () => publisher.republishAll());

    connection.onInitialized(async () => {
      const readSettings = followSettings(
        editor,
        () => publisher.republishAll(),
        () => rendering.resume(),
      );
      indexer.followDisk(readSettings);
      await readSettings();
      indexer.indexRoots();
    });
    connection.onNotification(EnvironmentChanged, (environment) => {
      Object.assign(editor.environment, environment);
      rendering.resume();
      publisher.republishAll();
    });
    connection.onShutdown(async () => {
      background.stop();
      analysis.previews.stop();
      analysis.saveVerdicts();
      await cluster.close();
    });
    const renameProvider = capabilities.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true;
    return {
      capabilities: { ...CAPABILITIES, ...fetching, renameProvider },
      serverInfo: { name: 'leadline', version: LEADLINE_VERSION },
    };
  });
  connection.listen();
}
