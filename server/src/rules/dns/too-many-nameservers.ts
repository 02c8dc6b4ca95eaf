import { isUnknown, listAt } from '../../data';
import { MAX_NAMESERVERS } from '../../kubernetes/dns';
import { POD_KINDS } from '../../kubernetes/kinds';
import { commentOut, insert, remove, replaceText } from '../../syntax/edit';
import { lineBreakOf, lineEnd } from '../../syntax/text';
import { RESOLV_CONF, type KubeObject } from '../object';
import { defineRule, type Fix, type Report } from '../rule';
import { listed } from '../wording';
import { podDns } from './shared/pod-dns';
import { commentLine, overwriteNote, removeLine, resolvFile, type Slot } from './shared/resolv-file';

const LAST = MAX_NAMESERVERS - 1;

export default defineRule({
  id: 'dns/too-many-nameservers',
  severity: 'error',
  summary: 'There are more than three nameservers.',
  explanation: `
glibc, musl and the kubelet use the first three \`nameserver\` lines of resolv.conf, and a repeated line takes a slot. The
kubelet then warns, \`Nameserver limits were exceeded\`, for each pod that inherits the file: those with
\`dnsPolicy: Default\`, such as CoreDNS, and those on the host network. That is a warning here. In a pod's \`dnsConfig\`
the API server refuses a fourth entry, which is an error.

If NetworkManager, systemd-resolved or resolvconf generates the file, an edit is overwritten. Change that program's
settings, or give the kubelet a file of its own through \`resolvConf\`.`,
  kinds: [RESOLV_CONF, ...POD_KINDS],
  checksPartial: true,
  check: (object) => (object.kind === RESOLV_CONF ? checkFile(object) : checkPod(object)),
});

/** The positions of repeats, last first, if dropping them is enough. */
function sufficientRepeats(addresses: string[]): number[] {
  if (new Set(addresses).size > MAX_NAMESERVERS || addresses.some(isUnknown)) return [];
  return [...addresses.keys()].filter((index) => addresses.indexOf(addresses[index]!) < index).reverse();
}

function* checkFile(object: KubeObject): Generator<Report> {
  const file = resolvFile(object);
  const { slots, text } = file;
  if (slots.length <= MAX_NAMESERVERS || file.hasBranches) return;
  const addresses = slots.map(({ address }) => address.text);
  const used = addresses.slice(0, MAX_NAMESERVERS);
  const extra = slots.slice(MAX_NAMESERVERS);
  const repeats = sufficientRepeats(addresses).map((index) => removeLine(slots[index]!.directive));
  const shared: Fix[] = [
    ...(repeats.length > 0
      ? [{ title: 'Remove the repeated nameservers', safe: !file.generator, edits: repeats }]
      : []),
    {
      title: 'Comment out the nameservers past the third',
      edits: extra.map(({ directive }) => commentLine(directive)).reverse(),
    },
  ];
  const promote = ({ directive, address }: Slot): Fix => {
    const { start } = slots[LAST]!.directive.line;
    const line = text.slice(directive.line.start, lineEnd(text, directive.start)) + lineBreakOf(text);
    return {
      title: `Move ${address.text} into the first three, in place of ${used[LAST]}`,
      edits: [removeLine(directive), replaceText({ start, end: start }, line)],
    };
  };
  for (const slot of extra) {
    const { directive, address } = slot;
    const isRepeat = used.includes(address.text);
    yield {
      span: { start: directive.start, end: address.end },
      severity: 'warning',
      faded: true,
      message: `${isRepeat ? 'This line' : address.text} is never used: only the first three nameservers count (${listed(used)}). The kubelet reports "Nameserver limits were exceeded" for pods that inherit this file.${overwriteNote(file)}`,
      fixes: isRepeat ? shared : [...shared, promote(slot)],
    };
  }
}

function* checkPod(object: KubeObject): Generator<Report> {
  const { config, configPath } = podDns(object);
  const servers = listAt(config, 'nameservers');
  if (servers.length <= MAX_NAMESERVERS) return;
  const pathOf = (index: number): (string | number)[] => [...configPath, 'nameservers', index];
  const extra = [...servers.keys()].slice(MAX_NAMESERVERS);
  const lastFirst = extra.toReversed().map(pathOf);
  const repeats = sufficientRepeats(servers.map(String)).map((index) => remove(pathOf(index)));
  const removals = lastFirst.map(remove);
  const shared: Fix[] = [
    ...(repeats.length > 0 ? [{ title: 'Remove the repeated nameservers', safe: true, edits: repeats }] : []),
    { title: 'Comment out the nameservers past the third', edits: lastFirst.map(commentOut) },
    { title: 'Remove the nameservers past the third', edits: removals },
  ];
  for (const index of extra) {
    const server = servers[index]!;
    const promote = {
      title: `Keep ${server} in place of ${servers[LAST]}, and remove the rest`,
      edits: [...removals, insert(pathOf(LAST), server), remove(pathOf(MAX_NAMESERVERS))],
    };
    yield {
      path: pathOf(index),
      message: `This is nameserver ${index + 1} of ${servers.length}. The API server refuses the pod: "must not have more than 3 nameservers".`,
      fixes: servers.indexOf(server) < MAX_NAMESERVERS ? shared : [...shared, promote],
    };
  }
}
