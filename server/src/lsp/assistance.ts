import {
  CompletionItemKind,
  InsertTextFormat,
  InsertTextMode,
  MarkupKind,
  type CompletionItem,
  type TextEdit,
} from 'vscode-languageserver/node';
import type { Span } from '../data';
import { toMarkdown } from '../markup';
import type { PlacedCompletion } from '../analysis/assistance';
import { builtInDescriptions } from './descriptions';
import { cursorOf, toLocation, type Editor } from './editor';

const ICONS = { key: CompletionItemKind.Property, snippet: CompletionItemKind.Snippet };

function toItem(editor: Editor, uri: string, completion: PlacedCompletion, rank: number): CompletionItem {
  const { label, detail, documentation, described, sort, span, text, filterText, alsoEdits } = completion;
  const takesSnippets = editor.capabilities.textDocument?.completion?.completionItem?.snippetSupport;
  const snippet = takesSnippets ? completion.snippet : undefined;
  const edit = ({ start, end }: Span, newText: string): TextEdit => ({
    range: toLocation(editor, { start, end, uri }).range,
    newText,
  });
  return {
    label,
    detail,
    documentation,
    data: described,
    kind: sort ? ICONS[sort] : CompletionItemKind.Value,
    sortText: String(rank).padStart(5, '0'),
    filterText: filterText ?? text,
    insertTextFormat: snippet ? InsertTextFormat.Snippet : undefined,
    insertTextMode: snippet ? InsertTextMode.adjustIndentation : InsertTextMode.asIs,
    textEdit: edit(span, snippet ?? text),
    additionalTextEdits: alsoEdits?.map((other) => edit(other, other.text)),
  };
}

export function serveAssistance(editor: Editor): void {
  const { connection } = editor;
  const { assistance } = editor.analysis;
  const describe = builtInDescriptions(editor);

  connection.onHover((params) => {
    const blocks = assistance.hover(...cursorOf(editor, params), { withSchemas: editor.withSchemas, describe });
    return blocks.length > 0 ? { contents: { kind: MarkupKind.Markdown, value: toMarkdown(blocks) } } : null;
  });

  connection.onCompletion((params) => {
    const [uri, offset] = cursorOf(editor, params);
    // A dot asks for a field only in a template. Elsewhere it is part of a name.
    const completions =
      params.context?.triggerCharacter === '.'
        ? assistance.templateCompletions(uri, offset)
        : assistance.completions(uri, offset, { withSchemas: editor.withSchemas });
    return completions.map((completion, rank) => toItem(editor, uri, completion, rank));
  });

  // Documentation that is a bare string is shown as plain text.
  connection.onCompletionResolve((item) =>
    Array.isArray(item.data) ? { ...item, documentation: describe(item.data[0], item.data[1]) } : item,
  );
}
