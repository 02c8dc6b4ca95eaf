import { at, hasUnknown, select } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { nearMiss } from '../../near-miss';
import { replaceText } from '../../syntax/edit';

/** An action that starts with a key. */
const KEY = /(?<=\{\{-? *\.)[A-Za-z_]\w*(?= *(\|[^{}]*)?-?\}\})/g;
/** These change what the dot is, or allow for a key that is missing. */
const GUARDED = /\{\{-? *(with|range|if|define)\b|\bdefault\b/;

const say = defineMessages({
  unfetched: 'Nothing under data fetches {key}, so the template has no value for it. It has {keys}.',
});

export default defineRule({
  id: 'reference/template-key',
  severity: 'warning',
  summary: "An ExternalSecret's template uses a key that it does not fetch.",
  explanation: `
The template sees only the \`secretKey\` of each entry under \`data\`. With any other key, current releases of External Secrets
fail with "map has no entry for key", and older ones write no value. Nothing is reported where \`dataFrom\` may bring more keys.`,
  kinds: ['ExternalSecret.external-secrets.io'],
  reads: 'object',
  *check({ data }) {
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
