import { FLAWED_DOCUMENT } from '../object';
import { defineRule } from '../rule';

const CONFLICT_MARKER = /^(<{7}|>{7})( .*)?$/m;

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
    const marker = CONFLICT_MARKER.exec(document.text);
    if (marker) {
      yield {
        span: { start: marker.index, end: marker.index + marker[0].length },
        message: 'This document has an unresolved merge conflict, so Kubernetes cannot read it.',
        ordinarySyntax: !host,
      };
      return;
    }
    const reader = host ? 'The component that reads this text will refuse it' : 'Kubernetes cannot read this document';
    yield { span: first.span, message: `${reader}: ${first.message}.`, ordinarySyntax: !host && first.isInvalidYaml };
  },
});
