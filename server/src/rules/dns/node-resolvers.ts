import { stringAt } from '../../data';
import { facts } from '../../ecosystem/all';
import { anyOf } from '../../ecosystem/patterns';
import { K3S_CONFIG } from '../../ecosystem/products/k3s';
import { MAX_NAMESERVERS } from '../../kubernetes/dns/limits';
import { NETPLAN, NM_CONFIG, NM_CONNECTION, RESOLVED_CONF } from '../../model/host-kinds';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Fix } from '../../model/rule';
import type { Index, Scope } from '../../model/scope';
import { listed } from '../../model/wording';
import { netplanFiles, netplanServers } from './shared/hosts/netplan';
import {
  connectionFiles,
  connectionServers,
  globalServers,
  managerFiles,
  writesServers,
} from './shared/hosts/network-manager';
import { resolvedFiles, resolvedServers } from './shared/hosts/resolved';
import { removeServers, textOf, type HostServer } from './shared/hosts/server';
import { KUBELET } from '../../predictions/dns/pod-dns';
import { hasBranches } from './shared/resolv-file';
import { STUB_FILES, UPSTREAM_FILE } from './shared/stub';

const GENERATED_FILES = ['/etc/resolv.conf', '/run/NetworkManager/resolv.conf', UPSTREAM_FILE, ...STUB_FILES];
const MOST_MARKED = 20;

const NODE_FOLDERS = ['etc/kubernetes', 'var/lib/kubelet', ...facts(({ installer }) => installer?.nodeFolder)];
const KUBELET_FOLDER = new RegExp(`/${anyOf(NODE_FOLDERS)}(/.*)?$`);

/** Kubelet settings that name a resolv.conf of their own, by the root of their machine, or else by their folder. */
const ownResolvConf: Index = {
  kinds: [KUBELET, K3S_CONFIG],
  keys({ data, origin }) {
    const path = stringAt(data, 'resolvConf') ?? stringAt(data, 'resolv-conf');
    if (path === undefined || GENERATED_FILES.includes(path)) return [];
    return [origin.folder.replace(KUBELET_FOLDER, '')];
  },
};

const say = defineMessages({
  dropped:
    'The node gets {count} nameservers. The kubelet gives pods only the first three ({kept}), and not {address}: "Nameserver limits were exceeded". Keep three, or point the kubelet\'s resolvConf at a file of its own.',
  mayBeDropped:
    'The node gets {count} nameservers. The kubelet gives pods only three, so {address} or another is dropped: "Nameserver limits were exceeded". Keep three, or point the kubelet\'s resolvConf at a file of its own.',
});

export default defineRule({
  id: 'dns/node-resolvers',
  severity: 'warning',
  summary: 'systemd-resolved, netplan or NetworkManager gives a node more than three nameservers.',
  explanation: `
These programs write all their servers, IPv4 and IPv6 alike, into the resolv.conf that the kubelet reads. The kubelet
keeps three, and warns \`Nameserver limits were exceeded\` for each pod that inherits the file, such as CoreDNS. Keep
three, or point the kubelet's \`resolvConf\` at a file of its own. Servers from DHCP come on top, and cannot be seen here.

- In \`resolved.conf\` and \`resolved.conf.d\`, each \`DNS=\` adds to the list, and an empty one clears it. \`FallbackDNS=\` is
  not counted.
- netplan's servers come after those, for all interfaces and all files of \`etc/netplan\`.
- NetworkManager uses the servers of \`[global-dns-domain-*]\`, or else those of every active connection.

Files count together when they are laid out as on one machine, such as under \`hosts/a/etc\`.`,
  kinds: [RESOLVED_CONF, NETPLAN, NM_CONNECTION, NM_CONFIG],
  reads: 'scope',
  checksPartial: true,
  *check(object, { scope }) {
    const host = [resolvedFiles, netplanFiles, managerFiles, connectionFiles].flatMap(
      (files) => files.hostOf(object) ?? [],
    )[0];
    const servers = serversOf(object, host, scope);
    const addresses = [...new Set(servers.map(({ address }) => address))];
    if (addresses.length <= MAX_NAMESERVERS || scope.find(ownResolvConf, host ?? object.origin.folder).length > 0)
      return;

    const kept = addresses.slice(0, MAX_NAMESERVERS);
    const here = servers.filter((server) => server.object === object);
    const keepOnly = (wanted: string[]): Fix['edits'] =>
      removeServers(here, ({ address }) => !wanted.includes(address));
    const surplus = here.filter(({ address }) => !kept.includes(address));
    const removal = {
      id: 'remove',
      title: `Remove ${listed([...new Set(surplus.map(({ address }) => address))])}`,
      edits: keepOnly(kept),
    };
    const displaced = kept.findLast((address) =>
      servers.every((server) => server.address !== address || server.object === object),
    );
    // The order of interfaces is settled only when the node runs.
    const isOrderKnown = new Set(servers.flatMap(({ link }) => link ?? [])).size <= 1;
    const related = kept
      .map((address) => servers.find((server) => server.address === address)!)
      .map(({ object, spot, address }) => ({ object, ...spot, message: `${address} takes a slot` }));
    for (const { address, spot } of surplus.slice(0, MOST_MARKED)) {
      const swap = {
        id: 'promote',
        title: `Keep ${address} in place of ${displaced}, and remove the rest`,
        edits: keepOnly(kept.map((other) => (other === displaced ? address : other))),
      };
      yield {
        ...spot,
        ...(isOrderKnown
          ? say.dropped({ count: addresses.length, kept: listed(kept), address })
          : say.mayBeDropped({ count: addresses.length, address })),
        related,
        fixes: displaced ? [removal, swap] : [removal],
      };
    }
  },
});

/** In the order of the node's resolv.conf. None if a template decides which lines there will be. */
function serversOf(object: KubeObject, host: string | undefined, scope: Scope): HostServer[] {
  const isBranching = (file: KubeObject): boolean => hasBranches(file.document?.text ?? textOf(file));
  if (object.kind === RESOLVED_CONF || object.kind === NETPLAN) {
    const resolved = resolvedFiles.filesOf(host, scope, object);
    const netplan = netplanFiles.filesOf(host, scope, object);
    return [...resolved, ...netplan].some(isBranching)
      ? []
      : [...resolvedServers(resolved), ...netplanServers(netplan)];
  }
  const configs = managerFiles.filesOf(host, scope, object);
  const profiles = connectionFiles.filesOf(host, scope, object);
  if (!writesServers(configs) || [...configs, ...profiles].some(isBranching)) return [];
  const global = globalServers(configs);
  return global.length > 0 || !profiles.includes(object) ? global : connectionServers(object, profiles);
}
