import { commands, type Diagnostic, type Disposable, Uri, window, workspace } from 'vscode';

const EXPLAIN_RULE = 'leadline.explainRule';

/** The server links to a file and an anchor, which VS Code would open as Markdown source, at its first line. */
export function linkToRuleEntry({ code }: Diagnostic): void {
  if (typeof code !== 'object') return;
  code.target = Uri.from({ scheme: 'command', path: EXPLAIN_RULE, query: JSON.stringify([code.value]) });
}

export function registerHelp(extensionUri: Uri): Disposable[] {
  const explainRule = (rule = ''): Thenable<void> => {
    const entry = Uri.joinPath(extensionUri, 'docs/rules.md').with({ fragment: rule.replace('/', '') });
    return commands.executeCommand('markdown.showPreviewToSide', entry);
  };

  const openExample = async (): Promise<void> => {
    const example = await workspace.fs.readFile(Uri.joinPath(extensionUri, 'media/walkthrough/example.yaml'));
    const content = new TextDecoder().decode(example);
    await window.showTextDocument(await workspace.openTextDocument({ language: 'yaml', content }));
  };

  return [
    commands.registerCommand(EXPLAIN_RULE, explainRule),
    commands.registerCommand('leadline.openExample', openExample),
  ];
}
