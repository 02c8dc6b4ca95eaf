import { RESOLVER_KEYWORDS } from '../../kubernetes/dns/resolver-options';
import { replaceText } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import { RESOLV_CONF } from '../../model/object';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { resolvFile } from './shared/resolv-file';

const say = defineMessages({
  indented: 'glibc and musl skip an indented line, while the kubelet uses it.',
  unknownKeyword: '{keyword} is not a keyword, so this line is silently skipped. Did you mean {meant}?',
});

export default defineRule({
  id: 'dns/ignored-line',
  severity: 'warning',
  summary: 'A line of resolv.conf is skipped, because it is indented or its keyword is misspelled.',
  explanation: `
Keywords are lower case and start in the first column. Every reader silently skips any other keyword. libc also skips
an indented line, which the kubelet uses, so the node and its pods then resolve names differently.`,
  kinds: [RESOLV_CONF],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const { directives, hasBranches } = resolvFile(object);
    for (const { keyword, line } of directives) {
      const isKnown = RESOLVER_KEYWORDS.has(keyword.text);
      const meant = isKnown ? keyword.text : nearMiss(keyword.text.replace(/[:=]$/, '_'), RESOLVER_KEYWORDS.keys());
      if (!meant || (isKnown && (keyword.start === line.start || hasBranches))) continue;
      yield {
        span: keyword,
        severity: 'warning',
        ...(isKnown ? say.indented() : say.unknownKeyword({ keyword: quote(keyword.text), meant })),
        fixes: [
          {
            id: `use:${meant}`,
            title: isKnown ? 'Remove the indentation' : `Change to ${meant}`,
            safe: meant === keyword.text.toLowerCase(),
            edits: [replaceText({ start: line.start, end: keyword.end }, meant)],
          },
        ],
      };
    }
  },
});
