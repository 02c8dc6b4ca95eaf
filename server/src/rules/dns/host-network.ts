import { isUnknown, select, stringAt, at, type Path, type Span } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import { set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { containersOf } from '../../predictions/pods';
import { defineRule } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { quote } from '../../model/wording';
import { findConfiguredHost, NO_LOOKUP } from './shared/configured-hosts';
import { podDns } from '../../predictions/dns/pod-dns';

const SERVICE_NAME = /[a-z0-9-]+\.[a-z0-9-]+\.svc(?![\w-])[\w.]*/;
const HOST = /(?<=:\/\/|@)[a-z][a-z0-9.-]*(?=[:/]|$)|(?<=^|[=,\s])[a-z][a-z0-9.-]*(?=:\d+(?:$|[/,\s]))/g;
const HOST_SETTING = /(host(name)?|addr(ess)?|server|endpoint)s?$/i;

const say = defineMessages({
  unresolvedService:
    "On the host network, ClusterFirst gives this pod the node's resolver, which cannot resolve the Service {host}{namedBy}. Use dnsPolicy: ClusterFirstWithHostNet.",
});

export default defineRule({
  id: 'dns/host-network',
  severity: 'warning',
  summary: 'A pod on the host network names a Service, which its resolver cannot find.',
  explanation: `
With \`hostNetwork: true\`, the default policy ClusterFirst falls back to the node's resolver. This is reported only when
the pod's arguments, its environment or a ConfigMap that it reads name a Service: a \`.svc\` name, or a Service that Leadline
can see, used as a host.

\`dnsPolicy: ClusterFirstWithHostNet\` gives it the cluster's DNS. That fix is never applied by itself, because a pod
that must start before CoreDNS, such as a network plugin, needs the node's resolver.`,
  kinds: POD_KINDS,
  reads: 'scope',
  *check(object, { scope }) {
    const { hostNetwork, policy, policyPath, config } = podDns(object);
    if (
      !hostNetwork ||
      (policy && policy !== 'ClusterFirst') ||
      at(config, 'nameservers') ||
      at(object.data, ...podSpecPath(object.kind), 'hostAliases')
    )
      return;
    const use = useInContainers(object, scope) ?? useInConfigMaps(object, scope);
    if (!use) return;
    yield {
      path: policy ? policyPath : [...podSpecPath(object.kind), 'hostNetwork'],
      ...say.unresolvedService({
        host: quote(use.host),
        namedBy: use.object === object ? '' : ` that ${describe(use.object)} names`,
      }),
      related: [{ object: use.object, path: use.path, span: use.span, message: 'The Service is named here' }],
      fixes: [
        {
          id: 'use:ClusterFirstWithHostNet',
          title: 'Set dnsPolicy to ClusterFirstWithHostNet (not for a pod that must start before CoreDNS)',
          edits: [set(policyPath, 'ClusterFirstWithHostNet')],
        },
      ],
    };
  },
});

interface ServiceUse {
  host: string;
  object: KubeObject;
  path: Path;
  span?: Span;
}

function servicesAt(host: string, pod: KubeObject, scope: Scope): KubeObject[] {
  const [name = '', namespace, ...rest] = host.split('.');
  if (rest.length > 0) return [];
  return [...scope.named('Service', name), ...scope.inPlainFiles('Service', name)].filter((service) =>
    namespace === undefined ? mayShareNamespace(service.namespace, pod.namespace) : service.namespace === namespace,
  );
}

function useInConfigMaps(pod: KubeObject, scope: Scope): ServiceUse | undefined {
  const serves = ({ data }: KubeObject, port: number | undefined): boolean =>
    port === undefined || select(data, 'spec.ports.*.port').some(({ value }) => value === port);
  return findConfiguredHost(
    pod,
    scope,
    ({ host, port }) =>
      /\.svc(\.cluster\.local\.?)?$/.test(host) ||
      servicesAt(host, pod, scope).some((service) => serves(service, port)),
  );
}

function useInContainers(object: KubeObject, scope: Scope): ServiceUse | undefined {
  const isService = (host: string): boolean => servicesAt(host, object, scope).length > 0;
  for (const container of containersOf(object)) {
    for (const { path, value } of ['command.*', 'args.*', 'env.*.value'].flatMap((pattern) =>
      select(object.data, pattern, container.path),
    )) {
      if (typeof value !== 'string') continue;
      const [setting = '', whole = ''] =
        path.at(-1) === 'value' ? [stringAt(object.data, ...path.slice(0, -1), 'name'), value] : value.split('=');
      if (NO_LOOKUP.test(setting)) continue;
      const hosts = [...(value.match(HOST) ?? []), ...(HOST_SETTING.test(setting) && !isUnknown(whole) ? [whole] : [])];
      const host = SERVICE_NAME.exec(value)?.[0] ?? hosts.find(isService);
      if (host) return { host, object, path };
    }
  }
  return undefined;
}
