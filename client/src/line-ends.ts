import { type CodeAction, type Command, EndOfLine, type TextDocument, TextEdit } from 'vscode';

/**
 * VS Code converts the line ends of a text edit to the document's own, so the edit that turns CRLF into LF would do
 * nothing. The server writes a bare LF into a CRLF document for no other reason.
 */
export function completeLineEndFix(document: TextDocument, action: CodeAction | Command): void {
  if (document.eol !== EndOfLine.CRLF || document.languageId !== 'resolvconf' || !('edit' in action)) return;
  const removesCarriageReturn = ({ range, newText }: TextEdit): boolean =>
    !range.isSingleLine && /(?<!\r)\n/.test(newText);
  if (action.edit?.get(document.uri).some(removesCarriageReturn))
    action.edit.set(document.uri, [TextEdit.setEndOfLine(EndOfLine.LF)]);
}
