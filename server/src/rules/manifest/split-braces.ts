import type { Selected, Value } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { replaceText } from '../../syntax/edit';
import { ACTION } from './shared/braces';
import { leavesOf } from './shared/leaves';
import { perObject } from '../../model/caching';
import type { YamlDocument } from '../../syntax/document';

const FIELD = String.raw` \.[A-Za-z][\w.]*(?: *\| *\w+)* `;
const BROKEN = new RegExp(
  [
    String.raw`\{ \{(${ACTION})\} ?\}`,
    String.raw`\{\{(${ACTION})\} \}(?!\})`,
    String.raw`\{\{(${FIELD})\}(?! ?\})`,
    String.raw`(?<!\{ ?)\{(${FIELD})\}\}`,
  ].join('|'),
  'g',
);

/** The items of a List share their document. */
const hasBroken = perObject(({ text }: YamlDocument) => text.search(BROKEN) >= 0);

const say = defineMessages({
  broken:
    'The double braces of this template action are split, or one is missing, so it is not filled in. Write {form}.',
});

export default defineRule({
  id: 'manifest/split-braces',
  severity: 'warning',
  summary: 'The double braces of a template action are split, or one is missing.',
  explanation: `
A formatter that takes \`{{ .Release.Name }}\` for YAML writes it as \`{ { .Release.Name } }\`. Helm, External Secrets, Argo CD and
Prometheus then use that text as it stands. With one brace missing, the template is either kept as text or does not parse.
Put the value in quotes, so that the formatter leaves it alone.`,
  kinds: '*',
  reads: 'object',
  checksPartial: true,
  *check({ kind, data, document }) {
    if (kind === 'CustomResourceDefinition' || !document || !hasBroken(document)) return;
    for (const { path, value } of leavesOf(data).filter(isText))
      for (const { 0: whole, index, ...groups } of value.matchAll(BROKEN)) {
        const span = { start: index, end: index + whole.length };
        const action = groups[1] ?? groups[2] ?? groups[3] ?? groups[4];
        yield {
          path,
          span,
          ...say.broken({ form: '{{ … }}' }),
          fixes: [{ id: 'join', title: 'Write double braces', edits: [replaceText(span, `{{${action}}}`, path)] }],
        };
      }
  },
});

const isText = (leaf: Selected): leaf is Selected & { value: Value & string } => typeof leaf.value === 'string';
