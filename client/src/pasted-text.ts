import {
  commands,
  type Disposable,
  env,
  languages,
  type TextDocument,
  type TextDocumentChangeEvent,
  Uri,
  window,
  workspace,
} from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { CheckText, type TextCheck } from '../../server/src/protocol';
import { LentDocuments } from './lent-documents';
import { counted } from './plain-text';
import { holdsKubectlOutput, KUBECTL_OUTPUT, languageOfPasted } from './telltales';

function quietResult({ isIgnored, objects }: TextCheck): string {
  if (isIgnored)
    return 'This file is not checked, because .leadline.yaml or the leadline.ignore setting ignores it. Remove it from that list to check it.';
  if (objects > 0) return `No findings in the ${counted(objects, 'object')} that Leadline understood.`;
  return 'Leadline understood nothing in this text. It reads kubectl get and describe output, manifests and resolv.conf.';
}

/** Checks for text that came from a terminal or a ticket. */
export function registerPastedText(client: LanguageClient): Disposable[] {
  const lent = new LentDocuments(client);

  async function check(document: TextDocument): Promise<void> {
    await window.showTextDocument(document, { preview: false });
    await lent.lend(document);
    const result = await client.sendRequest(CheckText, { uri: document.uri.toString() });
    if (!result.firstFinding || result.objects === 0) return void window.showInformationMessage(quietResult(result));
    const selection = client.protocol2CodeConverter.asRange(result.firstFinding);
    await window.showTextDocument(document, { selection: selection.with({ end: selection.start }) });
    window.setStatusBarMessage(`Leadline: ${counted(result.findings, 'finding')}`, 5000);
  }

  async function checkClipboard(): Promise<void> {
    const content = await env.clipboard.readText();
    if (content.trim() === '') return void window.showInformationMessage('The clipboard holds no text.');
    await check(await workspace.openTextDocument({ language: languageOfPasted(content), content }));
  }

  async function checkFile(given?: unknown): Promise<void> {
    const uri = given instanceof Uri ? given : window.activeTextEditor?.document.uri;
    if (uri?.scheme === 'file' || uri?.scheme === 'untitled') return check(await workspace.openTextDocument(uri));
    void window.showInformationMessage('Open the text, log or Markdown file to check.');
  }

  // The tab that woke the extension may have been filled by now.
  workspace.textDocuments.forEach(colourOutput);
  return [
    lent,
    commands.registerCommand('leadline.checkClipboard', checkClipboard),
    commands.registerCommand('leadline.checkFile', checkFile),
    workspace.onDidChangeTextDocument((edit) => fillsNewTab(edit) && colourOutput(edit.document)),
  ];
}

function colourOutput(document: TextDocument): void {
  if (document.isUntitled && document.languageId === 'plaintext' && holdsKubectlOutput(document.getText()))
    void languages.setTextDocumentLanguage(document, KUBECTL_OUTPUT);
}

/** Only a paste that fills a new tab is taken for a choice of language. */
function fillsNewTab({ document, contentChanges: [change] }: TextDocumentChangeEvent): boolean {
  return document.isUntitled && change?.text.includes('\n') === true && change.text === document.getText();
}
