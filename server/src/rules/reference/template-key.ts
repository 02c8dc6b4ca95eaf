import { at, hasUnknown, select, type Value } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule, type Report } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { nearMiss } from '../../near-miss';
import { replaceText } from '../../syntax/edit';

/** An action that starts with a key. */
const KEY = /(?<=\{\{-? *\.)[A-Za-z_]\w*(?= *(\|[^{}]*)?-?\}\})/g;
/** These change what the dot is, or allow for a key that is missing. */
const GUARDED = /\{\{-? *(with|range|if|define)\b|\bdefault\b/;

/** A whole action, whose strings may hold braces. */
const ACTION = /\{\{(?:"(?:[^"\\]|\\.)*"|`[^`]*`|[^"`}])*\}\}/g;
/** No function of the template has such a name. */
const BARE_KEY = /(?<=^\{\{-? *)[A-Z][A-Z\d_]*(?= *(\||-?\}\}))/;

const say = defineMessages({
  noDot: 'Without a dot, {key} is read as a function, so the template fails: "function not defined".',
  unfetched: 'Nothing under data fetches {key}, so the template has no value for it. It has {keys}.',
});

export default defineRule({
  id: 'reference/template-key',
  severity: 'warning',
  summary: "An ExternalSecret's template uses a key that it does not fetch.",
  explanation: `
The template sees only the \`secretKey\` of each entry under \`data\`. With any other key, current releases of External Secrets
fail with "map has no entry for key", and older ones write no value. Nothing is reported where \`dataFrom\` may bring more keys.

A key in capitals that lacks its dot, as in \`{{ TOKEN }}\`, is reported if the template has other keys with one.`,
  kinds: ['ExternalSecret.external-secrets.io'],
  reads: 'object',
  *check({ data }) {
    yield* withoutDots(data);
    const keys = select(data, 'spec.data.*.secretKey').map(({ value }) => String(value));
    if (keys.length === 0 || hasUnknown(keys) || at(data, 'spec', 'dataFrom')) return;
    for (const { path, value } of select(data, 'spec.target.template.data.*')) {
      if (typeof value !== 'string' || GUARDED.test(value)) continue;
      for (const { 0: key, index } of value.matchAll(KEY)) {
        if (keys.includes(key)) continue;
        const span = { start: index, end: index + key.length };
        const meant = nearMiss(
          key,
          keys.filter((each) => /^\w+$/.test(each)),
        );
        yield {
          path,
          span,
          ...say.unfetched({ key: quote(key), keys: listed(keys.map(quote)) }),
          fixes: meant
            ? [{ id: `use:${meant}`, title: `Change to ${meant}`, edits: [replaceText(span, meant, path)] }]
            : [],
        };
      }
    }
  },
});

function* withoutDots(data: Value): Iterable<Report> {
  const texts = select(data, 'spec.target.template.data.*').filter(({ value }) => typeof value === 'string');
  // Otherwise another tool may fill in the file first.
  if (!texts.some(({ value }) => String(value).match(KEY))) return;
  for (const { path, value } of texts)
    for (const action of String(value).matchAll(ACTION)) {
      const { 0: key, index = 0 } = BARE_KEY.exec(action[0]) ?? {};
      if (!key) continue;
      const span = { start: action.index + index, end: action.index + index + key.length };
      const fixes = [{ id: 'add-dot', title: `Change to .${key}`, edits: [replaceText(span, `.${key}`, path)] }];
      yield { path, span, ...say.noDot({ key }), fixes };
    }
}
