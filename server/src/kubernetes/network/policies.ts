// What a NetworkPolicy isolates and allows.
import { at, hasUnknown, listAt, mapAt, type Value } from '../../data';
import { facts } from '../../ecosystem/all';
import { matchesSelector } from '../selectors';

export const NAME_LABEL = 'kubernetes.io/metadata.name';
export const DNS_PORT = 53;
/** Some managed clusters' DNS pods listen on 1053 or 8053. */
const DNS_PORTS = [DNS_PORT, 1053, 8053, ...facts(({ clusterDns }) => clusterDns?.ports)];

export function isolatesEgress(policy: Value): boolean {
  const types = listAt(policy, 'spec', 'policyTypes');
  return types.length > 0 ? types.includes('Egress') : listAt(policy, 'spec', 'egress').length > 0;
}

export function isolatesIngress(policy: Value): boolean {
  const types = listAt(policy, 'spec', 'policyTypes');
  return types.length === 0 || types.includes('Ingress');
}

/** Whether an entry of `ports` takes in a number. */
export function coversPort(entry: Value, number: number): boolean {
  const [port, end] = [at(entry, 'port'), at(entry, 'endPort')];
  return (
    port == null ||
    port === number ||
    (typeof port === 'number' && typeof end === 'number' && port <= number && number <= end)
  );
}

/** As kubeadm, the CoreDNS chart and the node-local cache name them. */
const DNS_PORT_NAMES = ['dns', 'dns-tcp', 'dns-udp', 'udp-53', 'tcp-53', '53'];
/** Words among the labels of the pods that serve a cluster's DNS. */
const DNS_LABEL_WORDS = ['kube-dns', 'KubeDNS', ...facts(({ clusterDns }) => clusterDns?.labels)];
/** Clusters label their namespaces as they like. */
const DNS_NAMESPACE_WORDS = [
  'kube-system',
  'dns',
  ...facts(({ clusterDns }) => clusterDns?.namespaces),
  ...DNS_LABEL_WORDS,
];

const holdsWord = (selector: Value | undefined, words: string[]): boolean =>
  JSON.stringify(selector ?? '')
    .split('"')
    .some((word) => words.includes(word));

export function mayOpenDnsPort(rule: Value, protocol: string): boolean {
  const ports = listAt(rule, 'ports');
  const isDns = (entry: Value): boolean =>
    typeof at(entry, 'port') === 'string'
      ? DNS_PORT_NAMES.includes(String(at(entry, 'port')))
      : DNS_PORTS.some((port) => coversPort(entry, port));
  return ports.length === 0 || ports.some((entry) => (at(entry, 'protocol') ?? 'TCP') === protocol && isDns(entry));
}

/** Whether an egress rule's peers may include the cluster's DNS. */
export function mayReachDns(rule: Value, ownNamespace: string | undefined): boolean {
  const peers = listAt(rule, 'to');
  // A selector that only rules things out matches what has no labels.
  const isWide = (selector: Value | undefined): boolean => selector == null || matchesSelector(selector, {});
  return (
    peers.length === 0 ||
    peers.some((peer) => {
      if (at(peer, 'ipBlock') || hasUnknown(peer)) return true;
      const [namespaces, pods] = [mapAt(peer, 'namespaceSelector'), mapAt(peer, 'podSelector')];
      const inNamespace = namespaces
        ? isWide(namespaces) || holdsWord(namespaces, DNS_NAMESPACE_WORDS) || listAt(rule, 'ports').length > 0
        : ownNamespace === 'kube-system';
      return inNamespace && (isWide(pods) || holdsWord(pods, DNS_LABEL_WORDS));
    })
  );
}
