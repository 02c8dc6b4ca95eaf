import { at, isMap, isUnknown, listAt, stringAt } from '../../data';
import { K3S_CONFIG } from '../../ecosystem/products/k3s';
import { classifyIP, parseIP, UNUSABLE_FOR_NODES } from '../../kubernetes/addresses';
import { set } from '../../syntax/edit';
import { listedFlags, mappedFlags, type Flag } from '../flags';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import { quote } from '../../model/wording';
import { asNameValueList } from './shared/name-value-list';

const EXTRA_ARGS = ['nodeRegistration', 'kubeletExtraArgs'];

const say = defineMessages({
  ignoredKey: 'The kubelet ignores {key} in this file. It takes the address only from its --node-ip flag.',
  notAList: 'kubeadm v1beta4 refuses a map here. kubeletExtraArgs is a list of names and values.',
  sameFamily: 'The kubelet refuses this node-ip: it "must contain either a single IP or a dual-stack pair of IPs".',
  unspecifiedInPair: 'The kubelet refuses this node-ip: {address} cannot be combined with another address.',
  unusable: 'The kubelet refuses this node-ip: {address} is a {type} address.',
  notAnAddress: '{value} is not an IP address. {effect}.',
});

export default defineRule({
  id: 'node/invalid-node-ip',
  severity: 'error',
  summary: 'The kubelet refuses or ignores a `node-ip` in a kubeadm, k3s or RKE2 file.',
  explanation: `
It takes one address, or an IPv4 and an IPv6 one joined by a comma, and none that is loopback, link-local or multicast.
\`0.0.0.0\` or \`::\` cannot be combined with another address. An item that is not an address is dropped, and the kubelet then picks the default
route's. kubeadm does not check the value.

It is a flag only: \`nodeIP\` in a KubeletConfiguration does nothing. In kubeadm v1beta4, \`kubeletExtraArgs\` is a list of
names and values, and a map is refused.`,
  kinds: ['InitConfiguration', 'JoinConfiguration', 'KubeletConfiguration', K3S_CONFIG],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const { kind, data } = object;
    if (kind === 'KubeletConfiguration') {
      for (const key of Object.keys(data).filter((key) => /^node-?ip$/i.test(key))) {
        yield {
          path: [key],
          key: true,
          tags: ['unnecessary'],
          severity: 'warning',
          ...say.ignoredKey({ key }),
        };
      }
      return;
    }
    const extraArgs = at(data, ...EXTRA_ARGS);
    if (isMap(extraArgs) && stringAt(data, 'apiVersion')?.endsWith('/v1beta4')) {
      const edits = asNameValueList(object, EXTRA_ARGS);
      yield {
        path: EXTRA_ARGS,
        key: true,
        ...say.notAList(),
        fixes: edits ? [{ id: 'write-as-list', title: 'Write it as a list', safe: true, edits }] : [],
      };
    }
    for (const flag of nodeIpFlags(object))
      yield* checkValue(flag, kind === K3S_CONFIG && flag.valueSpot.path?.[0] === 'node-ip');
  },
});

function nodeIpFlags({ kind, data }: KubeObject): Pick<Flag, 'value' | 'valueSpot' | 'setValue'>[] {
  const flags =
    kind === K3S_CONFIG
      ? [...mappedFlags(data, []), ...listedFlags(data, ['kubelet-arg'])]
      : mappedFlags(data, EXTRA_ARGS);
  const list = listAt(data, 'node-ip');
  const joined = {
    value: list.join(),
    valueSpot: { path: ['node-ip'] },
    setValue: (to: string) => set(['node-ip'], to.split(',')),
  };
  return [...flags.filter(({ name }) => name === 'node-ip'), ...(list.length > 0 ? [joined] : [])];
}

function* checkValue(
  { value, valueSpot, setValue }: ReturnType<typeof nodeIpFlags>[0],
  isInstallerKey: boolean,
): Generator<Report> {
  if (!value || isUnknown(value)) return;
  const items = value.split(',').map((item) => item.trim());
  const addresses = items.filter(parseIP);
  const unreadable = items.find((item) => !parseIP(item));
  const unusable = addresses.find(
    (item) =>
      UNUSABLE_FOR_NODES.includes(classifyIP(item)) && (classifyIP(item) !== 'unspecified' || addresses.length > 1),
  );
  const keep = (kept: string[]): Report['fixes'] =>
    kept.length > 0
      ? [{ id: `use:${kept.join()}`, title: `Change to ${kept.join()}`, edits: [setValue(kept.join())] }]
      : [];
  const onePerFamily = addresses.filter(
    (item, index) => addresses.findIndex((other) => parseIP(other)!.kind() === parseIP(item)!.kind()) === index,
  );
  if (onePerFamily.length < addresses.length) {
    yield {
      ...valueSpot,
      ...say.sameFamily(),
      fixes: keep(onePerFamily),
    };
  } else if (unusable) {
    const type = classifyIP(unusable)!;
    yield {
      ...valueSpot,
      ...(type === 'unspecified'
        ? say.unspecifiedInPair({ address: unusable })
        : say.unusable({ address: unusable, type })),
      fixes: keep(addresses.filter((item) => item !== unusable)),
    };
  } else if (unreadable !== undefined) {
    const bare = items.map((item) => item.replace(/\/\d+$|(?<=\.\d+):\d+$|[[\]]/g, ''));
    const effect = isInstallerKey
      ? 'It cannot be the address of the node'
      : "The kubelet drops it, and with no other takes the default route's address";
    yield {
      ...valueSpot,
      severity: 'warning',
      ...say.notAnAddress({ value: quote(unreadable), effect }),
      fixes: keep(bare.every(parseIP) ? bare : addresses),
    };
  }
}
