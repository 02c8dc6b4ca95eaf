import { allBut, isSameServer, MAX_NAMESERVERS, splitRepeats } from '../../kubernetes/dns/limits';
import { POD_KINDS } from '../../kubernetes/kinds';
import { commentOut } from '../../syntax/edit';
import { defineMessages } from '../../model/message';
import { RESOLV_CONF, type KubeObject } from '../../model/object';
import { defineRule, type Fix, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { listed } from '../../model/wording';
import { dropItem } from '../../model/as-typed';
import { ownServers, podServers, removePodRepeats } from '../../predictions/dns/pod-servers';
import { commentLine, overwriteNote, removeRepeats, resolvFile } from './shared/resolv-file';

/** Each choice edits the whole list, so a longer one gets only the plain fixes. */
const MOST_TO_CHOOSE_FROM = 20;

const REFUSAL = 'The API server refuses the pod: "must not have more than 3 nameservers".';

const say = defineMessages({
  neverUsed:
    '{server} is never used: only the first three nameservers count ({used}). The kubelet reports "Nameserver limits were exceeded" for pods that inherit this file.{overwritten}',
  repeat: `{server} is listed already, and a repeat counts among these {count}. ${REFUSAL}{room}`,
  surplus: `This is nameserver {position} of {count}. ${REFUSAL}{room}`,
});

export default defineRule({
  id: 'dns/too-many-nameservers',
  severity: 'error',
  summary: 'There are more than three nameservers.',
  explanation: `
glibc, musl and the kubelet use the first three \`nameserver\` lines of resolv.conf, and a repeated line takes a slot. The
kubelet then warns, \`Nameserver limits were exceeded\`, for each pod that inherits the file: those with
\`dnsPolicy: Default\`, such as CoreDNS, and those on the host network. That is a warning here. In a pod's \`dnsConfig\`
the API server refuses a fourth entry, even a repeat, which is an error. The fixes keep three different servers, or
under ClusterFirst the two that fit beside the cluster's own.

If NetworkManager, systemd-resolved or resolvconf generates the file, an edit is overwritten. Change that program's
settings, or give the kubelet a file of its own through \`resolvConf\`.`,
  kinds: [RESOLV_CONF, ...POD_KINDS],
  reads: 'scope',
  checksPartial: true,
  check: (object, { scope }) => (object.kind === RESOLV_CONF ? checkFile(object) : checkPod(object, scope)),
});

function* checkFile(object: KubeObject): Generator<Report> {
  const file = resolvFile(object);
  const { slots } = file;
  if (slots.length <= MAX_NAMESERVERS || file.hasBranches) return;
  const addresses = slots.map(({ address }) => address.text);
  const used = addresses.slice(0, MAX_NAMESERVERS);
  const { firsts } = splitRepeats(addresses);
  const kept = firsts.slice(0, MAX_NAMESERVERS);
  const commentOutAllBut = (positions: number[]): Fix['edits'] =>
    allBut(positions, slots).map((position) => commentLine(slots[position]!.directive));
  const shared: Fix[] = [
    ...(firsts.length === kept.length ? [removeRepeats(object)] : []),
    {
      id: 'comment-out',
      title: `Comment out all but ${listed(kept.map((position) => addresses[position]!))}`,
      edits: commentOutAllBut(kept),
    },
  ];
  const surplus = new Set(firsts.slice(MAX_NAMESERVERS));
  for (const [position, { directive, address }] of [...slots.entries()].slice(MAX_NAMESERVERS)) {
    const promote = (): Fix => ({
      id: 'promote',
      title: `Keep ${address.text} in place of ${addresses[kept.at(-1)!]}, and comment out the rest`,
      edits: commentOutAllBut(kept.with(-1, position)),
    });
    yield {
      span: { start: directive.start, end: address.end },
      severity: 'warning',
      tags: ['unnecessary'],
      ...say.neverUsed({
        server: used.some((server) => isSameServer(server, address.text)) ? 'This line' : address.text,
        used: listed(used),
        overwritten: overwriteNote(file),
      }),
      fixes: surplus.has(position) && slots.length <= MOST_TO_CHOOSE_FROM ? [...shared, promote()] : shared,
    };
  }
}

function* checkPod(object: KubeObject, scope: Scope): Generator<Report> {
  if (ownServers(object).length <= MAX_NAMESERVERS) return;
  const { own, firsts, repeats, kept, inherited, pathOf } = podServers(object, scope);
  const removeAllBut = (positions: number[]): Fix['edits'] =>
    allBut(positions, own).map((position) => dropItem(object, pathOf(position)));
  const isShortOfRoom = kept.length < Math.min(firsts.length, MAX_NAMESERVERS);
  const rest = kept.length > 0 ? `all but ${listed(kept.map((position) => own[position]!))}` : 'them all';
  const shared: Fix[] =
    firsts.length === kept.length
      ? [removePodRepeats(object)]
      : [
          { id: 'comment-out', title: `Comment out ${rest}`, edits: allBut(kept, own).map(pathOf).map(commentOut) },
          { id: 'remove', title: `Remove ${rest}`, edits: removeAllBut(kept) },
        ];
  const room = isShortOfRoom ? ` The cluster's DNS comes first, which leaves room for ${kept.length} of these.` : '';
  for (const position of repeats) {
    yield {
      path: pathOf(position),
      ...say.repeat({ server: own[position]!, count: own.length, room }),
      tags: ['refused'],
      fixes: shared,
    };
  }
  // The cluster's own address takes no further slot, so leaving it out makes no room.
  const displaced = kept.findLast((position) => !inherited.includes(own[position]!));
  for (const position of firsts.slice(MAX_NAMESERVERS)) {
    const canPromote = displaced !== undefined && !kept.includes(position) && own.length <= MOST_TO_CHOOSE_FROM;
    const promote = (): Fix => ({
      id: 'promote',
      title: `Keep ${own[position]} in place of ${own[displaced!]}, and remove the rest`,
      edits: removeAllBut(kept.map((other) => (other === displaced ? position : other))),
    });
    yield {
      path: pathOf(position),
      ...say.surplus({ position: position + 1, count: own.length, room }),
      tags: ['refused'],
      fixes: canPromote ? [...shared, promote()] : shared,
    };
  }
}
