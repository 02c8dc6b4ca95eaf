import { lineEnd } from '../../syntax/text';
import { FLAWED_DOCUMENT } from '../../model/object';
import { defineRule } from '../../model/rule';
import { refusalsOf } from '../api/shared/refusals';
import { defineMessages } from '../../model/message';

const say = defineMessages({
  expressions:
    'Some CEL rules of this kind\'s definition are not checked: {limit}. Run "kubectl apply --dry-run=server" to check them.',
  document: 'This document is not checked: {limit}. Make it smaller, or add the file to "ignore" in .leadline.yaml.',
});

export default defineRule({
  id: 'manifest/limit',
  severity: 'warning',
  summary: 'A file or document was not checked, because it is unreadable or exceeds a limit.',
  explanation: `
Nothing in it is checked, and other files do not see its objects. The rest of the workspace is checked as usual.
Split the file, or add it to \`ignore\`. [Configuration](configuration.md#limits) lists the limits.

It is an info where only some CEL rules of a custom resource are left out.`,
  kinds: '*',
  reads: 'definition',
  checksPartial: true,
  *check(object, context) {
    const { kind, document } = object;
    for (const { path, message } of kind.includes('.') ? refusalsOf(object, context, 'unchecked') : [])
      yield {
        path,
        severity: 'info',
        ...say.expressions({ limit: message }),
      };
    if (kind !== FLAWED_DOCUMENT || !document?.limit) return;
    const start = Math.max(0, document.text.search(/^[ \t]*[^#\s]/m));
    yield {
      span: { start, end: Math.min(lineEnd(document.text, start), start + 80) },
      ...say.document({ limit: document.limit }),
    };
  },
});
