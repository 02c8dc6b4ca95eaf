import { commands, type ExtensionContext, Uri, ViewColumn, workspace } from 'vscode';

/** For each stage of a deploy, its folder in examples/ and the file to show. */
const EXAMPLES = new Map<string, [folder: string, file: string]>([
  ['render', ['1-render', 'values.yaml']],
  ['api-server', ['2-api-server', 'report.yaml']],
  ['admission', ['3-admission', 'payments.yaml']],
  ['scheduling', ['4-scheduling', 'search.yaml']],
  ['wiring', ['5-wiring', 'web.yaml']],
  ['node', ['6-node', 'resolv.conf']],
  ['drain', ['7-drain', 'ingress.yaml']],
]);

/** Opens a fresh copy, so that a fix can be tried and saved. It is on disk because a chart is a folder. */
export async function openStageExample(context: ExtensionContext, stage: string): Promise<void> {
  const example = EXAMPLES.get(stage);
  if (!example) return;
  const [folder, file] = example;
  // Desktop VS Code gives its storage a scheme of its own, which the server does not read.
  const copy = Uri.joinPath(Uri.file(context.globalStorageUri.fsPath), 'examples', folder);
  await workspace.fs.copy(Uri.joinPath(context.extensionUri, 'examples', folder), copy, { overwrite: true });
  // showTextDocument would keep the document open, with its findings, for minutes after its tab has closed.
  await commands.executeCommand('vscode.open', Uri.joinPath(copy, file), ViewColumn.Beside);
}
