import { Disposable, languages, type TextDocument, type TextDocumentChangeEvent, workspace } from 'vscode';
import { type LanguageClient, WorkspaceSymbolRequest } from 'vscode-languageclient/node';
import { CLUSTER_SCHEME, RENDER_SCHEME } from '../../server/src/protocol';
import { KUBECTL_OUTPUT, mayBeConfiguration, mayBeWorthReading } from './telltales';

// Schemes are named so that old revisions (git:, diffs) never stand in for the files themselves.
const editable = (...ids: string[]): { scheme: string; language: string }[] =>
  ids.flatMap((language) => ['file', 'untitled'].map((scheme) => ({ scheme, language })));

const alwaysRelevant = [
  ...editable('yaml', 'helm', 'resolvconf', KUBECTL_OUTPUT),
  { scheme: 'file', pattern: '**/*.nmconnection' },
  { scheme: CLUSTER_SCHEME },
  { scheme: RENDER_SCHEME },
];

/** Mostly about other things: a package.json alone does not start the server. */
const relevantByContent = [
  ...editable('json', 'jsonc', 'dockercompose', 'ansible', 'jinja-yaml', 'spring-boot-properties-yaml'),
  { scheme: 'file', pattern: '**/*.conf' },
  { scheme: 'untitled' },
];

/** Read by helm or kustomize, in whatever language the editor gives them. They do not start the server. */
const rendered = ['**/templates/**/*.tpl', '**/templates/NOTES.txt', '**/Kustomization'].map((pattern) => ({
  scheme: 'file',
  pattern,
}));

export const documentSelector = [...alwaysRelevant, ...relevantByContent, ...rendered];

function isRelevant(document: TextDocument, readText = (): string => document.getText()): boolean {
  if (languages.match(alwaysRelevant, document)) return true;
  if (!languages.match(relevantByContent, document)) return false;
  return document.isUntitled ? mayBeWorthReading(readText()) : mayBeConfiguration(readText());
}

function editedText({ document, contentChanges }: TextDocumentChangeEvent): string {
  const lineAt = (line: number): string => document.lineAt(Math.min(line, document.lineCount - 1)).text;
  return contentChanges.map(({ range, text }) => `${lineAt(range.start.line)}\n${text}`).join('\n');
}

export function startOnRelevantDocument(client: LanguageClient): Disposable {
  const startIf = (relevant: boolean): void => {
    if (!relevant) return;
    listeners.dispose();
    void client.start();
  };
  const listeners = Disposable.from(
    workspace.onDidOpenTextDocument((document) => startIf(isRelevant(document))),
    workspace.onDidChangeTextDocument((edit) => startIf(isRelevant(edit.document, () => editedText(edit)))),
  );
  startIf(workspace.textDocuments.some((document) => isRelevant(document)));
  return Disposable.from(listeners, startOnSymbolSearch(client));
}

/** A running server has a provider of its own. Until then this one answers, and its request starts the server. */
function startOnSymbolSearch(client: LanguageClient): Disposable {
  return languages.registerWorkspaceSymbolProvider({
    async provideWorkspaceSymbols(query, token) {
      if (client.isRunning()) return [];
      const symbols = await client.sendRequest(WorkspaceSymbolRequest.type, { query }, token);
      return client.protocol2CodeConverter.asSymbolInformations(symbols, token);
    },
  });
}
