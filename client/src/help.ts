import {
  commands,
  type Diagnostic,
  type Disposable,
  type ExtensionContext,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import { openStageExample } from './stage-examples';

const EXPLAIN_RULE = 'leadline.explainRule';

/** The server links to a file and an anchor, which VS Code would open as Markdown source, at its first line. */
export function linkToRuleEntry({ code }: Diagnostic): void {
  if (typeof code !== 'object') return;
  code.target = Uri.from({ scheme: 'command', path: EXPLAIN_RULE, query: JSON.stringify([code.value]) });
}

export function registerHelp(context: ExtensionContext): Disposable[] {
  const { extensionUri } = context;
  const showManual = (page: string, fragment: string): Thenable<void> =>
    commands.executeCommand('markdown.showPreviewToSide', Uri.joinPath(extensionUri, 'docs', page).with({ fragment }));

  const sample = (name: string): Uri => Uri.joinPath(extensionUri, 'media/walkthrough', name);
  const openCopy = async (name: string, column?: ViewColumn): Promise<void> => {
    const content = new TextDecoder().decode(await workspace.fs.readFile(sample(name)));
    await window.showTextDocument(await workspace.openTextDocument({ language: 'yaml', content }), column);
  };
  const openSampleDump = (): Thenable<void> =>
    commands.executeCommand('leadline.openDump', sample('sample-cluster.yaml'));
  const trySampleChecks = async (): Promise<void> => {
    await openSampleDump();
    await openCopy('sample-claim.yaml', ViewColumn.Beside);
  };

  return [
    commands.registerCommand(EXPLAIN_RULE, (rule = '') => showManual('rules.md', rule.replace('/', ''))),
    commands.registerCommand('leadline.showClusterManual', (section: string) => showManual('cluster.md', section)),
    commands.registerCommand('leadline.openExample', (stage?: unknown) =>
      typeof stage === 'string' ? openStageExample(context, stage) : openCopy('example.yaml'),
    ),
    commands.registerCommand('leadline.openSampleDump', openSampleDump),
    commands.registerCommand('leadline.trySampleChecks', trySampleChecks),
  ];
}
