import { keptSearches, LONGEST_SEARCH_ENTRY, searchLimits } from '../../kubernetes/dns/limits';
import { replaceText } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { RESOLV_CONF } from '../../model/object';
import { defineRule } from '../../model/rule';
import { counted } from '../../model/wording';
import { isTemplated, meantValues, overwriteNote, resolvFile, withKeyword } from './shared/resolv-file';

// In the place of a pod's own three, with the default namespace and domain.
const CLUSTER_ENTRIES = ['default.svc.cluster.local', 'svc.cluster.local', 'cluster.local'];
const MUSL_LINE = 255;

const say = defineMessages({
  searchesDropped:
    'Pods lose {lost} here: "Search Line limits were exceeded". With the cluster\'s own three, the limit{note} is {entries} domains and {characters} characters, and {longest} for one domain.{overwritten}',
  tooLongForMusl:
    'This line has {length} characters. musl 1.2.3, as in Alpine images, ignores a search line of {limit} or more.',
});

export default defineRule({
  id: 'dns/search-limits',
  severity: 'warning',
  summary: "A node's search list is too long for its pods.",
  explanation: `
A pod gets at most 32 search domains and 2048 characters (6 and 256 up to Kubernetes 1.25), and the cluster's own three
come first. The kubelet drops the rest, and any domain over 253 characters, with \`Search Line limits were exceeded\`.
musl 1.2.3, as in Alpine images, ignores a search line of 255 characters or more altogether, which is an info.`,
  kinds: [RESOLV_CONF],
  reads: 'object',
  checksPartial: true,
  *check(object, { version }) {
    const file = resolvFile(object);
    const search = withKeyword(file.directives, 'search').at(-1);
    if (!search || isTemplated(search)) return;
    const words = meantValues(search).filter(({ text }) => text !== '.');
    const bare = (text: string): string => text.replace(/\.$/, '');
    const kept = new Set(
      keptSearches([...new Set([...CLUSTER_ENTRIES, ...words.map(({ text }) => bare(text))])], version),
    );
    const dropped = words.filter(({ text }) => !kept.has(bare(text)));
    const { entries, characters, note } = searchLimits(version);
    if (dropped.length > 0) {
      const remaining = words.filter(({ text }) => kept.has(bare(text))).map(({ text }) => text);
      yield {
        span: { start: dropped[0]!.start, end: dropped.at(-1)!.end },
        ...say.searchesDropped({
          lost: counted(dropped.length, 'search domain'),
          note,
          entries,
          characters,
          longest: LONGEST_SEARCH_ENTRY,
          overwritten: overwriteNote(file),
        }),
        fixes: [
          {
            id: 'remove',
            title: 'Remove the domains that pods lose',
            edits: [replaceText({ start: words[0]!.start, end: words.at(-1)!.end }, remaining.join(' '))],
          },
        ],
      };
    } else if (search.end - search.start >= MUSL_LINE) {
      yield {
        span: search.keyword,
        severity: 'info',
        ...say.tooLongForMusl({ length: search.end - search.start, limit: MUSL_LINE }),
      };
    }
  },
});
