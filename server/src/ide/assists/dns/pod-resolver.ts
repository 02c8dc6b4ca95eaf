import { at, listAt, startsWithPath, stringAt } from '../../../data';
import { clusterSearches, DNS_POLICIES, keptSearches, MAX_NAMESERVERS } from '../../../kubernetes/dns/limits';
import { POD_KINDS } from '../../../kubernetes/kinds';
import { clusterDns, podDns } from '../../../predictions/dns/pod-dns';
import { podServers } from '../../../predictions/dns/pod-servers';
import type { KubeObject } from '../../../model/object';
import type { Scope } from '../../../model/scope';
import { defineAssist } from '../assist';

const SOURCES = { cluster: "the cluster's DNS", node: "the node's file", none: 'dnsConfig alone' };

function nameserverLines(object: KubeObject, scope: Scope): string[] {
  const { own, inherited } = podServers(object, scope);
  const isAfterNode = podDns(object).base === 'node';
  const note = (index: number): string => {
    if (index >= MAX_NAMESERVERS) return '# dropped: ';
    return isAfterNode && index === MAX_NAMESERVERS - 1 ? '# may be dropped: ' : '';
  };
  const lines = [...new Set([...inherited, ...own])].map((server, index) => `${note(index)}nameserver ${server}`);
  return isAfterNode ? ["nameserver <node's nameservers>", ...lines] : lines;
}

export default defineAssist({
  kinds: POD_KINDS,
  hover(object, { path }, { scope, version }) {
    const { policyPath, configPath, config, base, hostNetwork, policy } = podDns(object);
    if (!base || ![policyPath, configPath].some((field) => startsWithPath(path, field))) return undefined;
    const { domain = '<cluster domain>' } = clusterDns(scope);
    const inherited = {
      cluster: {
        searches: [...clusterSearches(object.namespace ?? '<namespace>', domain), "<node's domains>"],
        options: ['ndots:5'],
      },
      node: { searches: ["<node's domains>"], options: ["<node's options>"] },
      none: { searches: [], options: [] },
    }[base];
    const merged = (first: string[], key: string): string[] => [
      ...new Set([...first, ...listAt(config, key).map(String)]),
    ];
    const ownOptions = listAt(config, 'options').map((option) =>
      [stringAt(option, 'name'), at(option, 'value') ?? []].flat().join(':'),
    );
    const options = new Map([...inherited.options, ...ownOptions].map((option) => [option.split(':')[0], option]));
    const lines = [
      ...nameserverLines(object, scope),
      ['search', ...keptSearches(merged(inherited.searches, 'searches'), version)].join(' '),
      ['options', ...options.values()].join(' '),
    ].filter((line) => line.includes(' '));
    const why = hostNetwork && base === 'node' && policy !== 'Default' ? ', because it is on the host network' : '';
    return [
      { paragraph: `This pod's resolv.conf comes from ${SOURCES[base]}${why}:` },
      { code: lines.join('\n'), language: 'resolvconf' },
      ...(base === 'none'
        ? []
        : [{ paragraph: 'Parts in angle brackets are unknown here. They count towards the limits.' }]),
    ];
  },
  complete: (object, { path, onKey }) =>
    !onKey && startsWithPath(path, podDns(object).policyPath) ? DNS_POLICIES.map((label) => ({ label })) : undefined,
});
