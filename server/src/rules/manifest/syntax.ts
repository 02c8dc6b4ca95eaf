import type { Span } from '../../data';
import { replaceText } from '../../syntax/edit';
import type { Slip } from '../../syntax/slips/repair';
import { lineEnd, lineStart } from '../../syntax/text';
import { NETPLAN } from '../../model/host-kinds';
import { FLAWED_DOCUMENT } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import { mayBeSecret } from '../../model/as-typed';
import { defineMessages } from '../../model/message';
import { unquotedSplits } from './shared/braces';

const CONFLICT_MARKER = /^(<{7}|>{7})( .*)?$/m;
const CODE_FENCE = /^```\w*$/m;
/** Something like `---` where it would part two objects. */
const FALSE_SEPARATOR =
  /^(?:--|[–—]-*|-[–—]|- - -|_{3}|={3}|[ \t]+---)(?= *\r?\n(?:\s*(?:#.*)?\n)*(?:apiVersion|kind):)|^--(?=\s*$(?![^]))/gm;
const NO_BREAK_SPACE = /(?<=^|[\s:-])\u00A0+/;

const say = defineMessages({
  falseSeparator:
    'Objects are separated by three dashes at the start of a line, so Kubernetes cannot read the document.',
  splitBraces: 'The double braces of this template action are split, so it is neither filled in nor valid YAML.',
  strayText: 'This document has {stray}, so Kubernetes cannot read it.',
  unreadable: '{slip}, so {reader} cannot read the document.',
  misfit: '{slip}, so {reader} does not get the field that was meant.',
  misread: '{slip}, so {reader} gets a different value from the one that was meant.',
  invalid: '{reader} cannot read this document: {fault}.',
  invalidEmbedded: 'The component that reads this text will refuse it: {fault}.',
});

/** Stray text, which the parser notices only later or describes in words that do not name it. */
function strayText(text: string, problem: Span | undefined): { span: Span; name: string } | undefined {
  const find = (pattern: RegExp, name: string, from = 0, to = text.length): ReturnType<typeof strayText> => {
    const match = pattern.exec(text.slice(from, to));
    return match ? { name, span: { start: from + match.index, end: from + match.index + match[0].length } } : undefined;
  };
  return (
    find(CONFLICT_MARKER, 'an unresolved merge conflict') ??
    find(CODE_FENCE, 'a Markdown code fence') ??
    // Away from the error it may be part of a string.
    (problem &&
      find(
        NO_BREAK_SPACE,
        'a no-break space in place of a space',
        lineStart(text, problem.start),
        lineEnd(text, problem.end),
      ))
  );
}

function falseSeparators(text: string): Report[] {
  const spans = [...text.matchAll(FALSE_SEPARATOR)].map(({ 0: typed, index }) => ({
    start: index,
    end: index + typed.length,
  }));
  const edits = spans.toReversed().map((span) => replaceText(span, '---'));
  return spans.map((span) => ({
    span,
    ...say.falseSeparator(),
    fixes: [{ id: 'separate', title: 'Change it to "---"', safe: true, edits }],
  }));
}

function slipReport({ span, message, repairs, isCertain, effect }: Slip, isEmbedded: boolean, reader: string): Report {
  return {
    span,
    severity: effect === 'misread' ? 'warning' : 'error',
    ...say[effect]({ slip: message, reader }),
    tags: !isEmbedded && effect === 'unreadable' && !isCertain ? ['yaml-error'] : [],
    fixes: repairs.map(({ title, edits }, rank) => ({
      id: `repair:${rank}`,
      title,
      safe: isCertain,
      edits: edits.toReversed().map((edit) => replaceText(edit, edit.text)),
    })),
  };
}

export default defineRule({
  id: 'manifest/syntax',
  severity: 'error',
  summary: 'A document is not YAML that Kubernetes can read, or a typo changes its meaning.',
  explanation: `
kubectl stops at the broken document. Under \`kubectl create\`, the documents before it are sent and those after it
are not. It also refuses some valid YAML: a leading \`%YAML\`, content on the \`---\` line, \`.inf\`, the
escape \`\\/\`, a blank line that starts with a tab, and an unquoted \`::/0\` or \`?\` inside brackets.

These mistakes are underlined where they occur, and the first fix is what was most likely meant:

- **Indentation:** a tab, a full-width or no-break space, one line or several at the wrong level, and lines that start left
  of the \`|\` text that they belong to.
- **Colons:** a missing one, a missing space after it, \`=\`, \`;\` or a full-width colon in its place, and a second one
  on the line, as in \`image: nginx: 1.27\`.
- **Dashes:** a missing or stray one, a missing space after it, an item on the line of its key, and \`--\` for \`-\` or \`---\`.
- **Quotes and brackets:** curly quotes, an unclosed or extra one, a missing comma, a \`null\` left beside a list, and a
  value that needs quotes, such as \`*.example.com\`.
- **Template actions** whose braces a formatter has split, as in \`{ { .Values.name } }\`.

Some leave valid YAML that says something else, such as \`- name:ndots\`; that is a warning where Kubernetes takes the
value. A fix is safe only if no other change fits the kind's fields as well. A file that SOPS has encrypted is checked only
for whether it can be read.

No other rule checks the document until it is fixed. Of other errors only the first is shown, because the rest tend to
follow from it. Templates and the bodies of CustomResourceDefinitions are not checked. In the editor this rule leaves a YAML
error that has no safe fix to the Red Hat YAML extension when that is installed.`,
  kinds: [FLAWED_DOCUMENT],
  reads: 'object',
  checksPartial: true,
  *check({ document, host, data }) {
    const [first] = document?.problems.toSorted((a, b) => a.span.start - b.span.start) ?? [];
    if (!document) return;
    const separators = first && !host ? falseSeparators(document.text) : [];
    if (separators.length > 0) return yield* separators;
    const splits = unquotedSplits(document.text).filter(({ span }) =>
      document.problems.some(({ span: { start } }) => span.start <= start && start < span.end),
    );
    if (splits.length > 0) return yield* splits.map((split) => ({ ...split, ...say.splitBraces() }));
    const stray = first && strayText(document.text, document.slips?.length ? undefined : first.span);
    if (stray) {
      yield {
        span: stray.span,
        ...say.strayText({ stray: stray.name }),
        tags: !host ? ['yaml-error'] : [],
      };
      return;
    }
    const reader = host ? 'the component that reads this text' : data.kind === NETPLAN ? 'netplan' : 'Kubernetes';
    if (document.slips?.length)
      return yield* document.slips.map((slip) => slipReport(slip, host !== undefined, reader));
    if (!first) return;
    // The parser's words may repeat the text.
    const fault = mayBeSecret(document) ? 'the YAML is not valid here, and a value may need quotes' : first.message;
    yield {
      span: first.span,
      ...(host ? say.invalidEmbedded({ fault }) : say.invalid({ reader, fault })),
      tags: !host && first.isInvalidYaml ? ['yaml-error'] : [],
    };
  },
});
