import { hasUnknown, listAt } from '../../data';
import {
  clusterSearches,
  keptSearches,
  MAX_NAMESERVERS,
  searchLimits,
  splitRepeats,
} from '../../kubernetes/dns/limits';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { defineRule, type Fix } from '../../model/rule';
import { counted, listed } from '../../model/wording';
import { dropItem } from '../../model/as-typed';
import { clusterDns, podDns } from '../../predictions/dns/pod-dns';
import { podServers } from '../../predictions/dns/pod-servers';

const say = defineMessages({
  afterClusterDns:
    'The cluster\'s DNS comes first and a pod gets only three, so {lost} is dropped: "Nameserver limits were exceeded". With dnsPolicy: None the pod gets only its own.',
  afterNodeServers:
    'The node\'s nameservers come first and a pod gets only three, so {lost} may be dropped: "Nameserver limits were exceeded". With dnsPolicy: None the pod gets only its own.',
  searchesDropped:
    'The cluster\'s three search domains come first, and the limit{note} is {entries} domains and {characters} characters, so the pod loses at least {lost} from here: "Search Line limits were exceeded".',
});

export default defineRule({
  id: 'dns/merge-overflow',
  severity: 'warning',
  summary: "A pod's `dnsConfig` overflows once the cluster's own entries are added.",
  explanation: `
\`dnsConfig\` is appended to what the policy gives. Under ClusterFirst the cluster's DNS address takes the first
nameserver slot, so only two of the pod's own survive, and three search domains come before the pod's. The kubelet drops
the rest with a \`DNSConfigForming\` event. Use \`dnsPolicy: None\` to decide the whole file. A pod that inherits the
node's file gets an info, because that file may list the same servers.`,
  kinds: POD_KINDS,
  reads: 'scope',
  *check(object, { scope, version }) {
    const { config, configPath, base } = podDns(object);
    if (!config || !base || base === 'none' || hasUnknown(config)) return;
    const cluster = base === 'cluster' ? clusterDns(scope) : {};
    const removal = (key: string, all: string[], dropped: string[]): Fix[] => [
      {
        id: 'remove',
        title: `Remove ${listed(dropped)}`,
        edits: [...all.keys()]
          .filter((index) => dropped.includes(all[index]!))
          .reverse()
          .map((index) => dropItem(object, [...configPath, key, index])),
      },
    ];

    const { own, inherited } = podServers(object, scope);
    const first = base === 'cluster' ? inherited : ["<node's nameservers>"];
    const merged = [...new Set([...first, ...own])];
    const lost = merged.slice(MAX_NAMESERVERS).filter((server) => own.includes(server));
    if (lost.length > 0 && own.length <= MAX_NAMESERVERS) {
      // The kubelet gives each spelling of an address a slot, so a repeat goes before a server of its own does.
      const fitting = splitRepeats(merged).firsts.slice(0, MAX_NAMESERVERS);
      const surplus = merged.filter((server, position) => !fitting.includes(position) && own.includes(server));
      yield {
        path: [...configPath, 'nameservers', own.indexOf(lost[0]!)],
        severity: base === 'cluster' ? 'warning' : 'info',
        tags: base === 'cluster' ? ['unnecessary'] : [],
        ...(base === 'cluster' ? say.afterClusterDns : say.afterNodeServers)({ lost: listed(lost) }),
        fixes: removal('nameservers', own, surplus),
      };
    }

    const searches = listAt(config, 'searches').map(String);
    const { entries, characters, note } = searchLimits(version);
    if (base !== 'cluster' || searches.length > entries || searches.join(' ').length > characters) return;
    const kept = keptSearches(
      [...new Set([...clusterSearches(object.namespace ?? 'default', cluster.domain ?? 'cluster.local'), ...searches])],
      version,
    );
    const dropped = searches.filter((search) => !kept.includes(search));
    if (dropped.length === 0) return;
    yield {
      path: [...configPath, 'searches', searches.indexOf(dropped[0]!)],
      ...say.searchesDropped({ note, entries, characters, lost: counted(dropped.length, 'domain') }),
      fixes: removal('searches', searches, dropped),
    };
  },
});
