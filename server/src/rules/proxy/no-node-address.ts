import { at, listAt } from '../../data';
import { cidrContains, classifyIP, parseCidr, parseIP } from '../../kubernetes/addresses';
import { PRIMARY_SINCE } from '../../kubernetes/proxy/node-port-addresses';
import { nodeAddresses } from '../../kubernetes/nodes';
import { set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import type { Derived } from '../../model/scope';
import { listed } from '../../model/wording';
import { CONFIG_KINDS, configOf } from '../../predictions/proxy/config';
import { effectiveFlags, FLAG_KINDS } from './shared/flags';

const liveAddresses: Derived<string[]> = (scope) =>
  scope
    .all('Node')
    .filter(({ origin }) => origin.type === 'live')
    .flatMap(({ data }) => [...nodeAddresses(data, 'InternalIP'), ...nodeAddresses(data, 'ExternalIP')])
    .map(({ address }) => address);

const say = defineMessages({
  noMatch:
    'No node of {cluster} reports an address in {ranges}, so NodePorts may answer nowhere. The nodes have {addresses}.',
});

export default defineRule({
  id: 'proxy/no-node-address',
  severity: 'warning',
  summary: '`nodePortAddresses` matches no address that a node reports.',
  explanation: `
This needs [cluster checks](cluster.md#cluster-checks), or the ConfigMap opened from the Nodes view. kube-proxy starts, and
NodePorts answer nowhere, unless the nodes have an interface in that range which they do not report. A list of only
loopback ranges is treated as intentional.`,
  kinds: [...CONFIG_KINDS, ...FLAG_KINDS],
  reads: 'scope',
  live: ['Node'],
  *check(object, { scope, version }) {
    const flags = CONFIG_KINDS.includes(object.kind) ? [] : effectiveFlags(object, 'nodeport-addresses');
    const path = [...configOf(object).root, 'nodePortAddresses'];
    const entries =
      flags.length > 0
        ? flags.flatMap(({ value = '' }) => value.split(','))
        : listAt(at(object.data, ...path)).map(String);
    const cidrs = entries.flatMap((entry) => (parseCidr(entry) ? [parseCidr(entry)!] : []));
    if (cidrs.length < entries.length || cidrs.every(([network]) => classifyIP(String(network)) === 'loopback')) return;
    const addresses = scope.derive(liveAddresses);
    if (
      addresses.length === 0 ||
      addresses
        .flatMap((text) => parseIP(text) ?? [])
        .some((address) => cidrs.some((cidr) => cidrContains(cidr, address)))
    )
      return;
    const edits = flags[0] ? [flags[0].setValue('primary')] : [set(path, ['primary'])];
    yield {
      ...(flags[0]?.valueSpot ?? { path }),
      ...say.noMatch({
        cluster: scope.cluster()?.context ?? 'this cluster',
        ranges: listed(entries),
        addresses: listed(addresses),
      }),
      fixes:
        version >= PRIMARY_SINCE && flags.length <= 1
          ? [{ id: 'use:primary', title: "Use each node's own address: primary (restart the pods)", edits }]
          : [],
    };
  },
});
