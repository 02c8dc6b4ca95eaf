import { isUnknown, select, stringAt, at, type Path } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import { set } from '../../syntax/edit';
import { mayShareNamespace, type KubeObject } from '../object';
import { containersOf } from '../pods';
import { defineRule } from '../rule';
import type { Scope } from '../scope';
import { quote } from '../wording';
import { podDns } from './shared/pod-dns';

const SERVICE_NAME = /[a-z0-9-]+\.[a-z0-9-]+\.svc(?![\w-])[\w.]*/;
const HOST = /(?<=:\/\/|@)[a-z][a-z0-9.-]*(?=[:/]|$)|(?<=^|[=,\s])[a-z][a-z0-9.-]*(?=:\d+(?:$|[/,\s]))/g;
const HOST_SETTING = /(host(name)?|addr(ess)?|server|endpoint)s?$/i;

export default defineRule({
  id: 'dns/host-network',
  severity: 'warning',
  summary: 'A pod on the host network names a Service, which its resolver cannot find.',
  explanation: `
With \`hostNetwork: true\`, the default policy ClusterFirst falls back to the node's resolver. This is reported only when
the pod's arguments or environment name a Service: a \`.svc\` name, or a Service in scope used as a host.

\`dnsPolicy: ClusterFirstWithHostNet\` gives it the cluster's DNS. That fix is never applied by itself, because a pod
that must start before CoreDNS, such as a network plugin, needs the node's resolver.`,
  kinds: POD_KINDS,
  *check(object, { scope }) {
    const { hostNetwork, policy, policyPath, config } = podDns(object);
    if (
      !hostNetwork ||
      (policy && policy !== 'ClusterFirst') ||
      at(config, 'nameservers') ||
      at(object.data, ...podSpecPath(object.kind), 'hostAliases')
    )
      return;
    const use = serviceUse(object, scope);
    if (!use) return;
    yield {
      path: policy ? policyPath : [...podSpecPath(object.kind), 'hostNetwork'],
      message: `On the host network, ClusterFirst gives this pod the node's resolver, which cannot resolve the Service ${quote(use.host)}.`,
      related: [{ object, path: use.path, message: 'The Service is named here' }],
      fixes: [
        {
          title: 'Set dnsPolicy to ClusterFirstWithHostNet (not for a pod that must start before CoreDNS)',
          edits: [set(policyPath, 'ClusterFirstWithHostNet')],
        },
      ],
    };
  },
});

function serviceUse(object: KubeObject, scope: Scope): { host: string; path: Path } | undefined {
  const isService = (host: string): boolean => {
    const [name = '', namespace = object.namespace, ...rest] = host.split('.');
    return (
      rest.length === 0 &&
      scope
        .named('Service', name)
        .some((service) =>
          host.includes('.') ? service.namespace === namespace : mayShareNamespace(service.namespace, namespace),
        )
    );
  };
  for (const container of containersOf(object)) {
    for (const { path, value } of ['command.*', 'args.*', 'env.*.value'].flatMap((pattern) =>
      select(object.data, pattern, container.path),
    )) {
      if (typeof value !== 'string') continue;
      const [setting = '', whole = ''] =
        path.at(-1) === 'value' ? [stringAt(object.data, ...path.slice(0, -1), 'name'), value] : value.split('=');
      // These name a Service without looking it up.
      if (/no_?proxy|issuer|audience|sans?$|server-?name/i.test(setting)) continue;
      const hosts = [...(value.match(HOST) ?? []), ...(HOST_SETTING.test(setting) && !isUnknown(whole) ? [whole] : [])];
      const host = SERVICE_NAME.exec(value)?.[0] ?? hosts.find(isService);
      if (host) return { host, path };
    }
  }
  return undefined;
}
