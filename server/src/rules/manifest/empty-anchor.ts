import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { leavesOf } from './shared/leaves';
import { perObject } from '../../model/caching';
import type { YamlDocument } from '../../syntax/document';

/** A key with only an anchor, up to the first character of the next line that has any. */
const BARE_ANCHOR = /^( *(?:- +)*)([\w./-]+): +&([\w-]+) *(?:#.*)?(?:\r?\n *)+(?=\S)/gm;

/** The items of a List share their document. */
const bareAnchorsIn = perObject(({ text }: YamlDocument) =>
  text.includes('&') ? [...text.matchAll(BARE_ANCHOR)] : [],
);

const say = defineMessages({
  empty: 'The anchor &{name} has no value, so this field is null, and so is every *{name}. Write the value after it.',
});

export default defineRule({
  id: 'manifest/empty-anchor',
  severity: 'warning',
  summary: 'An anchor that aliases use has no value.',
  explanation: `
In \`name: &secret\`, the word is the name of an anchor, and the field is null. So is each field that has the alias \`*secret\`.
Write the value after the anchor, as in \`name: &secret web\`. An anchor above lines that are commented out is not reported.`,
  kinds: '*',
  reads: 'object',
  checksPartial: true,
  *check({ data, document }) {
    if (!document || document.isTemplate) return;
    const { text } = document;
    for (const { 0: whole, 1: lead = '', 2: key, 3: name = '', index } of bareAnchorsIn(document)) {
      const nextIndent = / *$/.exec(whole)![0].length;
      const isAliased = new RegExp(String.raw`[\s[,]\*${name}(?![\w-])`).test(text);
      const opensList = nextIndent === lead.length && /^[-#]/.test(text.charAt(index + whole.length));
      if (nextIndent > lead.length || opensList || !isAliased) continue;
      // The line may also be text in a block scalar.
      if (!leavesOf(data).some(({ path, value }) => value === null && path.at(-1) === key)) continue;
      const start = index + whole.indexOf(`&${name}`);
      yield { span: { start, end: start + name.length + 1 }, ...say.empty({ name }) };
    }
  },
});
