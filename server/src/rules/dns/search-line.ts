import { replaceText } from '../../syntax/edit';
import type { Directive } from '../../syntax/resolv-conf';
import { lineBreakOf } from '../../syntax/text';
import { defineMessages } from '../../model/message';
import { RESOLV_CONF, type KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import { listed } from '../../model/wording';
import { isTemplated, meantValues, removeLine, resolvFile, withKeyword } from './shared/resolv-file';

const domainsOf = (directive: Directive): string[] => meantValues(directive).map(({ text }) => text);

const say = defineMessages({
  domainIgnored: 'The kubelet ignores domain, so pods do not get this search domain.',
  overridden: 'A later {keyword} line replaces this one{reader}, so {lost} is not searched.',
  comment: 'A search line takes no comment. These words become search domains.',
  comma: 'Search domains are separated by spaces. The comma becomes part of the name.',
});

export default defineRule({
  id: 'dns/search-line',
  severity: 'warning',
  summary: 'A `search` or `domain` line is overridden, or holds words that are not domains.',
  explanation: `
Only the last \`search\` line counts; they do not add up. For libc a \`domain\` line competes in the same way, while the
kubelet ignores it. Domains are separated by spaces, and the line takes no comment: \`#\` and the words after it become
search domains.`,
  kinds: [RESOLV_CONF],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const { directives, hasBranches, text } = resolvFile(object);
    const lines = withKeyword(directives, 'search', 'domain');
    if (hasBranches || lines.some(isTemplated)) return;
    yield* overridden(object, lines);
    const searches = withKeyword(lines, 'search');
    if (searches.length > 0) yield* strayWords(searches.at(-1)!, text);
    else if (lines.length > 0) {
      const { keyword } = lines.at(-1)!;
      const fixes = [{ id: 'use:search', title: 'Change to search', edits: [replaceText(keyword, 'search')] }];
      yield {
        span: keyword,
        severity: 'info',
        ...say.domainIgnored(),
        fixes,
      };
    }
  },
});

function* overridden(object: KubeObject, lines: Directive[]): Generator<Report> {
  const last = lines.at(-1);
  if (!last) return;
  const kept = new Set(domainsOf(last));
  const end = (meantValues(last).at(-1) ?? last.keyword).end;
  for (const line of lines.slice(0, -1)) {
    const lost = domainsOf(line).filter((domain) => !kept.has(domain));
    if (lost.length === 0) continue;
    const isOnlyLibc = last.keyword.text === 'domain' && line === withKeyword(lines, 'search').at(-1);
    const comment = line.values[meantValues(line).length];
    const removal = comment ? replaceText({ start: line.start, end: comment.start }, '') : removeLine(line);
    const merged = ['search', ...lost, ...kept].join(' ');
    yield {
      span: line,
      tags: ['unnecessary'],
      ...say.overridden({
        keyword: last.keyword.text,
        reader: isOnlyLibc ? ' for libc, though not for the kubelet' : '',
        lost: listed(lost),
      }),
      related: [{ object, span: last, message: 'The line that counts' }],
      fixes: [
        {
          id: 'merge',
          title: 'Merge it into the last line',
          edits: [replaceText({ start: last.start, end }, merged), removal],
        },
        { id: 'remove', title: 'Remove this line', edits: [removal] },
      ],
    };
  }
}

function* strayWords(search: Directive, text: string): Generator<Report> {
  const words = meantValues(search);
  const comment = search.values[words.length];
  if (comment) {
    const span = { start: comment.start, end: search.end };
    const { start } = search.line;
    const edits = [
      replaceText({ start: (words.at(-1) ?? search.keyword).end, end: search.end }, ''),
      replaceText({ start, end: start }, text.slice(span.start, span.end) + lineBreakOf(text)),
    ];
    yield {
      span,
      ...say.comment(),
      fixes: [{ id: 'move-comment', title: 'Move the comment to a line of its own', safe: true, edits }],
    };
  }
  for (const word of words.filter(({ text }) => text.includes(','))) {
    const fixes = [
      {
        id: 'use-spaces',
        title: 'Separate the domains with spaces',
        safe: true,
        edits: [replaceText(word, word.text.replace(/,+/g, ' ').trim())],
      },
    ];
    yield { span: word, ...say.comma(), fixes };
  }
}
