// Which of a pod's own nameservers it gets. The rules, their fixes and the hover all ask here.
import { listAt, type Path } from '../../data';
import { isSameServer, MAX_NAMESERVERS, splitRepeats } from '../../kubernetes/dns/limits';
import type { KubeObject } from '../../model/object';
import type { Fix } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { dropItem } from '../../model/as-typed';
import { clusterDns, podDns } from './pod-dns';

/** The usual addresses of CoreDNS and NodeLocal DNSCache. Listed again in dnsConfig, they take no extra slot. */
const LIKELY_CLUSTER_DNS = /^(10\.\d+|172\.20|100\.64)\.0\.10$|^169\.254\.2[05]\.10$/;

/** The numbers are positions in `own`. */
export interface PodServers {
  own: string[];
  /** The cluster's servers, which come first. The node's are unknown, and may be the same as the pod's. */
  inherited: string[];
  firsts: number[];
  repeats: number[];
  /** Those that fit. */
  kept: number[];
  pathOf(position: number): Path;
}

export function ownServers(object: KubeObject): string[] {
  return listAt(podDns(object).config, 'nameservers').map(String);
}

export function serverPath(object: KubeObject, position: number): Path {
  return [...podDns(object).configPath, 'nameservers', position];
}

export function podServers(object: KubeObject, scope: Scope): PodServers {
  const { base, policy } = podDns(object);
  const own = ownServers(object);
  const isUnderCluster = base === 'cluster' && !(object.partial && policy === undefined);
  const inherited = isUnderCluster
    ? (clusterDns(scope).servers ?? [own.find((server) => LIKELY_CLUSTER_DNS.test(server)) ?? '<cluster DNS>'])
    : [];
  const { firsts, repeats } = splitRepeats(own);
  const room = Math.max(0, MAX_NAMESERVERS - new Set(inherited).size);
  const added = firsts
    .filter((position) => !inherited.some((server) => isSameServer(server, own[position]!)))
    .slice(0, room);
  const kept = firsts.filter((position) => added.includes(position) || inherited.includes(own[position]!));
  return {
    own,
    inherited,
    firsts,
    repeats,
    kept: kept.slice(0, MAX_NAMESERVERS),
    pathOf: (position) => serverPath(object, position),
  };
}

export function removePodRepeats(object: KubeObject): Fix {
  const { repeats } = splitRepeats(ownServers(object));
  return {
    id: 'remove-repeats',
    title: `Remove the repeated nameserver${repeats.length > 1 ? 's' : ''}`,
    // Traced back from a render, a repeat cannot be told from the entry that it repeats.
    safe: object.origin.type === 'file',
    edits: repeats.toReversed().map((position) => dropItem(object, serverPath(object, position))),
  };
}
