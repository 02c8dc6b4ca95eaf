import { isUnknown, listAt, type Path, type ValueMap } from '../../data';
import { parseIP } from '../../kubernetes/addresses';
import { allBut, MAX_NAMESERVERS, splitRepeats } from '../../kubernetes/dns/limits';
import { insert, remove, renameKey, set } from '../../syntax/edit';
import { nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { dropItem } from '../../model/as-typed';
import { KUBELET } from '../../predictions/dns/pod-dns';
import { LOOP, STUB_FILES, UPSTREAM_FILE } from './shared/stub';

const KEYS = ['resolvConf', 'clusterDNS', 'clusterDomain'];
const RESOLV_CONF_SPELLINGS = /^resolv(e|er)?[-_]?conf(ig)?([-_]?(path|file))?$/i;
const RESTART = '(restart the kubelet, then recreate the pods)';

const say = defineMessages({
  misspeltKey: 'The kubelet ignores {key}, and kubeadm calls it an unknown field. The key is {meant}{fallback}.',
  notAPath: 'resolvConf must be the path of a file. The kubelet cannot read its configuration, and does not start.',
  emptyResolvConf:
    'With an empty resolvConf, pods with dnsPolicy: Default get the loopback address as their nameserver. CoreDNS is such a pod, so it needs servers of its own.',
  stubFile: `This is systemd-resolved's stub file, which names 127.0.0.53. CoreDNS forwards to itself and exits with "${LOOP}".`,
  notAList:
    'clusterDNS must be a list. The kubelet cannot read its configuration ("cannot unmarshal"), and does not start.',
  notAnAddress:
    '{server} is not an IP address, so the kubelet does not give it to pods. With no valid entry they cannot resolve Services.',
  surplus: 'Pods get only the first three of these, each with the event "Nameserver limits were exceeded".',
});

export default defineRule({
  id: 'dns/kubelet-config',
  severity: 'error',
  summary: "A KubeletConfiguration's `resolvConf` or `clusterDNS` is misspelled or wrong.",
  explanation: `
The kubelet logs an unknown key and carries on with the default, so \`ResolverConfig\`, the Go field name, or
\`resolv-conf\`, the flag, changes nothing. \`clusterDNS\` is a list of at most three IP addresses. \`resolvConf\` must not
be systemd-resolved's stub file. An empty \`resolvConf\` gives pods with \`dnsPolicy: Default\` the loopback address.`,
  kinds: [KUBELET],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const { data } = object;
    yield* misspeltKeys(data);
    yield* checkResolvConf(data);
    yield* checkClusterDns(object);
  },
});

function meantKey(key: string): string | undefined {
  return RESOLV_CONF_SPELLINGS.test(key) ? 'resolvConf' : nearMiss(key, KEYS);
}

function* misspeltKeys(data: ValueMap): Generator<Report> {
  const misspelt = Object.keys(data).filter((key) => !KEYS.includes(key) && meantKey(key));
  for (const key of misspelt) {
    const meant = meantKey(key)!;
    const safe = misspelt.every((other) => other === key || meantKey(other) !== meant);
    yield {
      path: [key],
      key: true,
      severity: 'warning',
      ...say.misspeltKey({
        key: quote(key),
        meant,
        fallback: meant === 'resolvConf' && !(meant in data) ? '; without it, /etc/resolv.conf is used' : '',
      }),
      fixes: [
        meant in data
          ? { id: 'remove', title: `Remove ${key}`, edits: [remove([key])] }
          : { id: `rename:${meant}`, title: `Rename to ${meant} ${RESTART}`, safe, edits: [renameKey([key], meant)] },
      ],
    };
  }
}

function* checkResolvConf({ resolvConf }: ValueMap): Generator<Report> {
  const path = ['resolvConf'];
  if (resolvConf == null) return;
  if (typeof resolvConf !== 'string')
    yield {
      path,
      ...say.notAPath(),
    };
  else if (resolvConf === '') {
    yield {
      path,
      severity: 'info',
      ...say.emptyResolvConf(),
    };
  } else if (STUB_FILES.includes(resolvConf)) {
    const fixes = [
      { id: `use:${UPSTREAM_FILE}`, title: `Change to ${UPSTREAM_FILE} ${RESTART}`, edits: [set(path, UPSTREAM_FILE)] },
    ];
    yield {
      path,
      severity: 'warning',
      ...say.stubFile(),
      fixes,
    };
  }
}

function keepThree(object: KubeObject, path: Path): Fix {
  const servers = listAt(object.data, ...path).map(String);
  const kept = splitRepeats(servers).firsts.slice(0, MAX_NAMESERVERS);
  return {
    id: 'keep-three',
    title: `Remove all but ${listed(kept.map((position) => servers[position]!))}`,
    edits: allBut(kept, servers).map((position) => dropItem(object, [...path, position])),
  };
}

function* checkClusterDns(object: KubeObject): Generator<Report> {
  const { clusterDNS } = object.data;
  const path = ['clusterDNS'];
  const addressesIn = (value: unknown): string[] => {
    const parts = String(value)
      .split(/[, ]+/)
      .filter(Boolean)
      .map((part) => part.replace(/(?<=\.\d+)(:53|\/32)$/, ''));
    return parts.every(parseIP) ? parts : [];
  };
  if (clusterDNS != null && !Array.isArray(clusterDNS) && !isUnknown(clusterDNS)) {
    const addresses = addressesIn(clusterDNS);
    const fixes =
      addresses.length > 0
        ? [{ id: 'wrap-in-list', title: 'Wrap it in a list', safe: true, edits: [set(path, addresses)] }]
        : [];
    yield {
      path,
      ...say.notAList(),
      fixes,
    };
  }
  const servers = listAt(clusterDNS);
  let trim: Fix | undefined;
  for (const [index, server] of servers.entries()) {
    if (isUnknown(server)) continue;
    if (typeof server !== 'string' || !parseIP(server)) {
      const addresses = addressesIn(server);
      const fixes =
        addresses.length > 0
          ? [
              {
                id: `use:${addresses.join()}`,
                title: `Change to ${addresses.join(' and ')}`,
                edits: addresses.map((address, offset) =>
                  (offset === 0 ? set : insert)([...path, index + offset], address),
                ),
              },
            ]
          : [];
      yield {
        path: [...path, index],
        severity: 'warning',
        ...say.notAnAddress({ server: quote(server) }),
        fixes,
      };
    } else if (index >= MAX_NAMESERVERS) {
      yield {
        path: [...path, index],
        severity: 'warning',
        tags: ['unnecessary'],
        ...say.surplus(),
        fixes: [(trim ??= keepThree(object, path))],
      };
    }
  }
}
