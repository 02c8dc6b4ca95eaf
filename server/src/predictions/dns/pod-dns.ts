import { at, isUnknown, listAt, stringAt, type Path, type Value } from '../../data';
import { dnsBase, type DnsBase } from '../../kubernetes/dns/limits';
import { podSpecPath } from '../../kubernetes/kinds';
import type { KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';

export const KUBELET = 'KubeletConfiguration';
export const REFUSED = 'The API server refuses this';

export interface PodDns {
  policyPath: Path;
  configPath: Path;
  policy: Value | undefined;
  config: Value | undefined;
  hostNetwork: boolean;
  /** Undefined if a template decides it. */
  base?: DnsBase;
}

export function podDns({ kind, data }: KubeObject): PodDns {
  const path = podSpecPath(kind);
  const spec = at(data, ...path);
  const [policy, hostNetwork] = [at(spec, 'dnsPolicy'), at(spec, 'hostNetwork')];
  return {
    policyPath: [...path, 'dnsPolicy'],
    configPath: [...path, 'dnsConfig'],
    policy,
    config: at(spec, 'dnsConfig'),
    hostNetwork: hostNetwork === true,
    base: isUnknown(policy) || isUnknown(hostNetwork) ? undefined : dnsBase(stringAt(policy), hostNetwork === true),
  };
}

/** What the kubelet configurations in scope agree on. */
export function clusterDns(scope: Scope): { servers?: string[]; domain?: string } {
  const agreed = <T>(read: (data: Value) => T | undefined): T | undefined => {
    const values = scope.all(KUBELET).map(({ data }) => read(data));
    return new Set(values.map(String)).size === 1 ? values[0] : undefined;
  };
  return {
    servers: agreed((data) =>
      listAt(data, 'clusterDNS').length > 0 ? listAt(data, 'clusterDNS').map(String) : undefined,
    ),
    domain: agreed((data) => stringAt(data, 'clusterDomain')),
  };
}
