import { stringAt } from '../../data';
import { K3S_CONFIG } from '../../ecosystem/products/k3s';
import { parseCidr, parseIP } from '../../kubernetes/addresses';
import { defineMessages, type Message } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import type { Index, Scope } from '../../model/scope';
import { listed } from '../../model/wording';
import { listSetting, nodeFiles, type ListSetting } from './shared/k3s-settings';

const REFUSAL = '"must share the same IP version (IPv4, IPv6 or dual-stack)"';

interface Addresses extends ListSetting {
  name: string;
  /** Sorted. */
  families: string[];
}

const byAddress: Index = {
  kinds: [K3S_CONFIG],
  keys: (object) =>
    ['tls-san', 'advertise-address', 'node-ip'].flatMap((name) => listSetting([object], name)?.items ?? []),
};

const say = defineMessages({
  rangesDiffer: `{here}, but {other}. k3s or RKE2 exits at start: they ${REFUSAL}. Give both the same families.`,
  nodeLacksFamily: `{here}, but {other}. k3s or RKE2 exits at start: they ${REFUSAL}. Add the node's {missing} address to node-ip.`,
});

export default defineRule({
  id: 'node/ip-families',
  severity: 'warning',
  summary: 'The `node-ip`, `cluster-cidr` and `service-cidr` of k3s or RKE2 differ in their IP families.',
  explanation: `
k3s and RKE2 exit at start unless \`node-ip\` has an address of each family in \`cluster-cidr\`, and \`service-cidr\` has the
same families as \`cluster-cidr\`. In a dual-stack cluster, give every node both: \`node-ip: 192.0.2.11,2001:db8::11\`.

\`config.yaml\` is read with the files of \`config.yaml.d\`. An agent is compared with the server whose \`tls-san\` or address
its \`server\` names. It is a warning, because a command-line flag can add the missing value.`,
  kinds: [K3S_CONFIG],
  reads: 'scope',
  *check(object, { scope }) {
    const files = nodeFiles(object, scope);
    const [node, pods, services] = ['node-ip', 'cluster-cidr', 'service-cidr'].map((name) => addresses(files, name));
    if (pods && services?.object === object && String(pods.families) !== String(services.families))
      yield mismatch(services, pods, say.rangesDiffer({ here: describe(services), other: describe(pods) }));
    if (node?.object !== object) return;
    const ranges = clusterRanges(files) ?? rangesOfServer(files, scope);
    const missing = ranges?.families.find((family) => !node.families.includes(family));
    if (ranges && missing)
      yield mismatch(node, ranges, say.nodeLacksFamily({ here: describe(node), other: describe(ranges), missing }));
  },
});

/** Undefined unless every item can be read. */
function addresses(files: KubeObject[], name: string): Addresses | undefined {
  const setting = listSetting(files, name);
  const kinds = setting?.items.map((item) => (name === 'node-ip' ? parseIP(item) : parseCidr(item)?.[0])?.kind()) ?? [];
  if (!setting || kinds.length === 0 || kinds.includes(undefined)) return undefined;
  return { ...setting, name, families: [...new Set(kinds)].map((kind) => (kind === 'ipv4' ? 'IPv4' : 'IPv6')).sort() };
}

function clusterRanges(files: KubeObject[]): Addresses | undefined {
  return addresses(files, listSetting(files, 'cluster-cidr') ? 'cluster-cidr' : 'service-cidr');
}

/** Servers of several clusters may answer to one private address, so all must agree. */
function rangesOfServer(files: KubeObject[], scope: Scope): Addresses | undefined {
  const url = files.map(({ data }) => stringAt(data, 'server')).findLast(Boolean) ?? '';
  if (!URL.canParse(url) || listSetting(files, 'cluster-cidr')) return undefined;
  const servers = scope
    .find(byAddress, new URL(url).hostname.replace(/[[\]]/g, ''))
    .filter((server) => !files.includes(server));
  const ranges = servers.map((server) => clusterRanges(nodeFiles(server, scope)));
  return new Set(ranges.map((range) => String(range?.families))).size === 1 ? ranges[0] : undefined;
}

function describe({ name, families, items }: Addresses): string {
  return `${name} is ${families.length > 1 ? 'dual-stack' : `${families[0]} only`} (${listed(items)})`;
}

function mismatch(here: Addresses, other: Addresses, said: Message): Report {
  return {
    path: here.path,
    ...said,
    related: [{ object: other.object, path: other.path, message: `The ${other.name}` }],
  };
}
