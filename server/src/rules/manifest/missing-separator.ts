import type { Span } from '../../data';
import type { YamlDocument } from '../../syntax/document';
import { replaceText } from '../../syntax/edit';
import { isJson } from '../../syntax/split';
import { lineBreakOf, lineStart } from '../../syntax/text';
import { FLAWED_DOCUMENT } from '../../model/object';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { repeatedHeader } from './shared/headers';
import { defineMessages } from '../../model/message';

const say = defineMessages({
  missing: 'A "---" is missing above this line. kubectl merges the two objects, and the {kind} above is never created.',
});

export default defineRule({
  id: 'manifest/missing-separator',
  severity: 'warning',
  summary: 'Two objects share one document, because the `---` between them is missing.',
  explanation: `
kubectl reads them as one object and says nothing. The second's top-level keys replace the first's, so the first is
never created, and its other keys leak into the second.`,
  kinds: [FLAWED_DOCUMENT],
  reads: 'object',
  checksPartial: true,
  *check({ document }) {
    const kinds = document && repeatedHeader(document);
    if (!document || !kinds) return;
    const topLevel = document.duplicates.filter(({ path }) => path.length === 1);
    // Each further object starts where the first of the repeated keys comes round again.
    const opening = topLevel[0]!.path[0];
    const starts = topLevel.filter(({ path }) => path[0] === opening).map(({ later }) => later);
    const opensDocument = opening === 'apiVersion' || opening === 'kind';
    const edits = starts.toReversed().map((start) => separatorAbove(document, start));
    for (const [index, span] of starts.entries()) {
      yield {
        span,
        ...say.missing({ kind: quote(kinds[index]?.lostValue) }),
        fixes: isJson(document.text)
          ? []
          : [{ id: 'separate', title: 'Add the missing "---"', safe: opensDocument, edits }],
      };
    }
  },
});

/** Comments directly above an object go with it. */
function separatorAbove({ text }: YamlDocument, key: Span): ReturnType<typeof replaceText> {
  let start = lineStart(text, key.start);
  while (start > 0 && text[lineStart(text, start - 1)] === '#') start = lineStart(text, start - 1);
  return replaceText({ start, end: start }, `---${lineBreakOf(text)}`);
}
