import { parseIP } from '../../kubernetes/addresses';
import { isSameServer, MAX_NAMESERVERS, splitRepeats } from '../../kubernetes/dns/limits';
import { POD_KINDS } from '../../kubernetes/kinds';
import { defineMessages } from '../../model/message';
import { RESOLV_CONF, type KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import { ownServers, removePodRepeats, serverPath } from '../../predictions/dns/pod-servers';
import { overwriteNote, removeRepeats, resolvFile } from './shared/resolv-file';

const say = defineMessages({
  repeatedLine: '{server} is listed already{spelling}, and takes another of the three slots{loss}.{overwritten}',
  droppedRepeat:
    '{server} is listed already{spelling}. The kubelet drops the repeat, and the API server counts it towards the limit of three.',
  respeltRepeat:
    '{server} is listed already{spelling}. The kubelet compares only the text, so the repeat takes another of the three slots.',
});

export default defineRule({
  id: 'dns/duplicate-nameserver',
  severity: 'warning',
  summary: 'A repeated nameserver uses up one of the three slots.',
  explanation: `
No reader of resolv.conf drops repeats. It is a warning when the repeat pushes another server out, and otherwise an info.
The kubelet does drop a repeat in a pod's \`dnsConfig\`, but the API server counts it towards the limit of three.
Two spellings of one address, such as \`2001:db8::1\` and \`2001:DB8:0::1\`, are one server, and take two slots even in a pod.`,
  kinds: [RESOLV_CONF, ...POD_KINDS],
  reads: 'object',
  checksPartial: true,
  check: (object) => (object.kind === RESOLV_CONF ? checkFile(object) : checkPod(object)),
});

function* checkFile(object: KubeObject): Generator<Report> {
  const file = resolvFile(object);
  if (file.hasBranches) return;
  const addresses = file.slots.map(({ address }) => address);
  const { firsts, repeats } = splitRepeats(addresses.map(({ text }) => text));
  const pushedOut = addresses[firsts.find((position) => position >= MAX_NAMESERVERS) ?? -1]?.text;
  for (const position of repeats.filter((repeat) => repeat < MAX_NAMESERVERS)) {
    const address = addresses[position]!;
    const first = addresses.find(({ text }) => isSameServer(text, address.text))!;
    yield {
      span: address,
      severity: pushedOut ? 'warning' : 'info',
      ...say.repeatedLine({
        server: address.text,
        spelling: otherSpelling(address.text, first.text),
        loss: pushedOut ? `, so ${pushedOut} is not used` : '',
        overwritten: overwriteNote(file),
      }),
      related: [{ object, span: first, message: 'Its first line' }],
      fixes: [removeRepeats(object)],
    };
  }
}

function* checkPod(object: KubeObject): Generator<Report> {
  const own = ownServers(object);
  // In a longer list the repeat is an error of dns/too-many-nameservers.
  if (own.length > MAX_NAMESERVERS) return;
  for (const position of splitRepeats(own).repeats) {
    const server = own[position]!;
    if (!parseIP(server)) continue;
    const first = own.findIndex((other) => isSameServer(other, server));
    const isDropped = own.indexOf(server) < position;
    yield {
      path: serverPath(object, position),
      severity: 'info',
      tags: isDropped ? ['unnecessary'] : [],
      ...(isDropped ? say.droppedRepeat : say.respeltRepeat)({ server, spelling: otherSpelling(server, own[first]!) }),
      related: [{ object, path: serverPath(object, first), message: 'Its first entry' }],
      fixes: [removePodRepeats(object)],
    };
  }
}

function otherSpelling(server: string, first: string): string {
  return server === first ? '' : ` as ${first}`;
}
