import { replaceText } from '../../syntax/edit';
import { filledLines, indentTo, isComment } from '../../syntax/slips/repair';
import { columnOf, lineStart } from '../../syntax/text';
import { FLAWED_DOCUMENT } from '../../model/object';
import { defineRule, type Fix } from '../../model/rule';
import { defineMessages } from '../../model/message';

const say = defineMessages({
  loneCarriageReturn:
    'The line before this "---" ends in CR with no LF, so kubectl does not see it and silently drops what follows. Save the file with LF or CRLF line ends.',
  outdentedKey:
    "This key is indented less than the document's first, so kubectl silently drops it and all that follows.",
  endMarker: 'kubectl silently drops everything from this "{marker}" to the next "---".',
});

function alignAbove(text: string, key: number): Fix {
  const above = filledLines(text.slice(0, lineStart(text, key)));
  const by = above.find((line) => !isComment(line))!.indent - columnOf(text, key);
  const edits = above.filter(({ indent }) => indent >= by).map((line) => indentTo(line, line.indent - by));
  return {
    id: 'align',
    title: 'Move the lines above into line with it',
    edits: edits.toReversed().map((edit) => replaceText(edit, edit.text)),
  };
}

export default defineRule({
  id: 'manifest/content-after-end',
  severity: 'warning',
  summary: 'Content follows the end of a document and is never applied.',
  explanation: `
A line of three dots ends a YAML document. kubectl starts the next one only at \`---\`, and silently drops everything
between the two. kubectl also drops what follows a \`%YAML\` line after a document, a key that is indented less than
the document's first key, and a \`---\` that it overlooks because the line before ends in CR with no LF.`,
  kinds: [FLAWED_DOCUMENT],
  reads: 'object',
  checksPartial: true,
  *check({ document }) {
    const span = document?.earlyEnd;
    if (!span) return;
    if (document.text[span.start] === '-') {
      yield { span, ...say.loneCarriageReturn() };
      return;
    }
    if (/\w/.test(document.text[span.start]!)) {
      yield {
        span,
        ...say.outdentedKey(),
        fixes: [alignAbove(document.text, span.start)],
      };
      return;
    }
    const objectFollows = /^\.\.\.[ \t]*\r?\n(\s|#.*\n)*(apiVersion|kind):/.test(
      document.text.slice(span.start, span.start + 4096),
    );
    yield {
      span,
      ...say.endMarker({ marker: document.text.slice(span.start, span.end) }),
      fixes: objectFollows
        ? [{ id: 'separate', title: 'Start a new document with "---"', safe: true, edits: [replaceText(span, '---')] }]
        : [],
    };
  },
});
