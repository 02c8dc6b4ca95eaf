import type { Span } from '../../data';
import { lineEnd, lineStart } from '../../syntax/text';
import { FLAWED_DOCUMENT } from '../object';
import { defineRule } from '../rule';

const CONFLICT_MARKER = /^(<{7}|>{7})( .*)?$/m;
const CODE_FENCE = /^```\w*$/m;
const NO_BREAK_SPACE = /(?<=^|[\s:-])\u00A0+/;

/** Stray text, which the parser notices only later or describes in words that do not name it. */
function strayText(text: string, problem: Span): { span: Span; name: string } | undefined {
  const find = (pattern: RegExp, name: string, from = 0, to = text.length): ReturnType<typeof strayText> => {
    const match = pattern.exec(text.slice(from, to));
    return match ? { name, span: { start: from + match.index, end: from + match.index + match[0].length } } : undefined;
  };
  return (
    find(CONFLICT_MARKER, 'an unresolved merge conflict') ??
    find(CODE_FENCE, 'a Markdown code fence') ??
    // Away from the error it may be part of a string.
    find(
      NO_BREAK_SPACE,
      'a no-break space in place of a space',
      lineStart(text, problem.start),
      lineEnd(text, problem.end),
    )
  );
}

export default defineRule({
  id: 'manifest/syntax',
  severity: 'error',
  summary: 'A Kubernetes document is not YAML that Kubernetes can read.',
  explanation: `
kubectl stops at the broken document. Under \`kubectl create\`, the documents before it are sent and those after it
are not. It also refuses some valid YAML: a \`%YAML\` directive, content on the \`---\` line, \`.inf\`, the
escape \`\\/\`, a blank line that starts with a tab, and an unquoted \`::/0\` or \`?\` inside brackets.

Only the first error of a document is shown, because the others tend to follow from it. Templates and the bodies of
CustomResourceDefinitions are not checked. In the editor this rule leaves ordinary YAML errors to the Red Hat YAML
extension when that is installed.`,
  kinds: [FLAWED_DOCUMENT],
  checksPartial: true,
  *check({ document, host }) {
    const [first] = document?.problems.toSorted((a, b) => a.span.start - b.span.start) ?? [];
    if (!document || !first) return;
    const stray = strayText(document.text, first.span);
    if (stray) {
      yield {
        span: stray.span,
        message: `This document has ${stray.name}, so Kubernetes cannot read it.`,
        ordinarySyntax: !host,
      };
      return;
    }
    const reader = host ? 'The component that reads this text will refuse it' : 'Kubernetes cannot read this document';
    yield { span: first.span, message: `${reader}: ${first.message}.`, ordinarySyntax: !host && first.isInvalidYaml };
  },
});
