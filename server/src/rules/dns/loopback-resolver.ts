import { at } from '../../data';
import { classifyIP } from '../../kubernetes/addresses';
import { MAX_NAMESERVERS } from '../../kubernetes/dns/limits';
import { set } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { RESOLV_CONF, type KubeObject } from '../../model/object';
import { defineRule, editsTo } from '../../model/rule';
import { KUBELET } from '../../predictions/dns/pod-dns';
import { resolvFile } from './shared/resolv-file';
import { LOOP, STUB_ADDRESSES, UPSTREAM_FILE } from './shared/stub';

const say = defineMessages({
  loop: `{premise} CoreDNS forwards to {address}, which in its pod is itself, and exits with "${LOOP}". Set the kubelet's resolvConf to {file}.`,
});

export default defineRule({
  id: 'dns/loopback-resolver',
  severity: 'warning',
  summary: 'resolv.conf names a loopback address, which makes CoreDNS forward to itself.',
  explanation: `
CoreDNS pods inherit the file that the kubelet's \`resolvConf\` names, and forward to its servers. Inside the pod a
loopback address is CoreDNS itself, so it exits with \`plugin/loop: Loop detected\`. Point \`resolvConf\` at a file that
lists the real servers; under systemd-resolved that is \`${UPSTREAM_FILE}\`.

kubeadm does this by itself when systemd-resolved is active, so the file alone is an info. It is a warning when a
KubeletConfiguration in the same folder leaves the file in use.`,
  kinds: [RESOLV_CONF],
  reads: 'scope',
  checksPartial: true,
  *check(object, { scope }) {
    for (const { address } of resolvFile(object).slots.slice(0, MAX_NAMESERVERS)) {
      if (classifyIP(address.text) !== 'loopback') continue;
      const kubelets = scope.inFolder(KUBELET, object.origin.folder);
      const kubelet = kubelets.every((candidate) => leavesInUse(candidate, object)) ? kubelets[0] : undefined;
      const isStub = STUB_ADDRESSES.includes(address.text);
      yield {
        span: address,
        severity: kubelet ? 'warning' : 'info',
        ...say.loop({
          premise: kubelet
            ? 'The kubelet configuration beside this file leaves it in use, so'
            : 'If the kubelet uses this file,',
          address: address.text,
          file: isStub ? UPSTREAM_FILE : 'a file that lists only the real servers',
        }),
        related: kubelet && [{ object: kubelet, path: ['resolvConf'], message: "The kubelet's configuration" }],
        fixes:
          kubelet && isStub
            ? [
                {
                  id: `use:${UPSTREAM_FILE}`,
                  title: `Set resolvConf to ${UPSTREAM_FILE} (restart the kubelet and CoreDNS)`,
                  edits: editsTo(kubelet, set(['resolvConf'], UPSTREAM_FILE)),
                },
              ]
            : [],
      };
    }
  },
});

function leavesInUse({ data }: KubeObject, file: KubeObject): boolean {
  const name = String(file.host?.path.at(-1) ?? file.origin.uri.split('/').at(-1));
  const path = String(at(data, 'resolvConf') ?? '/etc/resolv.conf');
  return name === RESOLV_CONF ? path === '/etc/resolv.conf' : path.endsWith(`/${name}`);
}
