import { parseIP } from '../../kubernetes/addresses';
import { replaceText } from '../../syntax/edit';
import type { Directive } from '../../syntax/resolv-conf';
import { lineBreakOf } from '../../syntax/text';
import { defineMessages } from '../../model/message';
import { RESOLV_CONF } from '../../model/object';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { commentLine, isTemplated, meantValues, removeLine, resolvFile } from './shared/resolv-file';

const say = defineMessages({
  noAddress:
    'With no address here the kubelet cannot parse this file ("nameserver list is empty"), and DNS set-up fails for every pod on the node.',
  notAnAddress:
    '{value} is not an IP address. libc skips this line, and the kubelet spends one of its three slots on it.',
  octal: 'libc reads a number with a leading zero as octal, and {effect}.',
  extraAddresses: 'Only the first address of a line is read, so {ignored} is never used.',
});

export default defineRule({
  id: 'dns/bad-nameserver',
  severity: 'error',
  summary: 'A `nameserver` line does not hold exactly one IP address.',
  explanation: `
A bare \`nameserver\` is an error: the kubelet cannot parse the file, and DNS set-up fails for every pod on the node.

libc skips a host name, a port, brackets or a comma, while the kubelet keeps the text and spends a slot on it. A second
address on the line is never read. A number with a leading zero is octal to libc, so \`192.0.2.010\` is 192.0.2.8.`,
  kinds: [RESOLV_CONF],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const { directives, text } = resolvFile(object);
    for (const [index, directive] of directives.entries()) {
      if (directive.keyword.text === 'nameserver' && !isTemplated(directive))
        yield* checkLine(directive, directives[index + 1], lineBreakOf(text));
    }
  },
});

const isAddress = (text: string): boolean =>
  parseIP(text.includes(':') ? text.replace(/%[\w.-]+$/, '') : text) !== undefined;

function* checkLine(directive: Directive, next: Directive | undefined, lineBreak: string): Generator<Report> {
  const [address] = directive.values;
  if (!address) {
    yield {
      span: directive,
      ...say.noAddress(),
      fixes: [
        next?.line.start === directive.line.end && isAddress(next.keyword.text)
          ? {
              id: 'join',
              title: 'Join it with the address below',
              safe: true,
              edits: [replaceText({ start: directive.end, end: next.start }, ' ')],
            }
          : { id: 'remove', title: 'Remove this line', safe: true, edits: [removeLine(directive)] },
      ],
    };
    return;
  }
  const words = meantValues(directive);
  const addresses = words.flatMap(({ text }) => text.split(/[,;]/)).filter(Boolean);
  const split: Fix[] =
    addresses.length > 1 && addresses.every(isAddress)
      ? [
          {
            id: 'split',
            title: 'Put each address on a line of its own',
            edits: [
              replaceText({ start: address.start, end: words.at(-1)!.end }, addresses.join(`${lineBreak}nameserver `)),
            ],
          },
        ]
      : [];
  const change = (text: string, safe = false): Fix => ({
    id: `use:${text}`,
    title: `Change to ${quote(text)}`,
    safe,
    edits: [replaceText(address, text)],
  });

  if (!isAddress(address.text)) {
    const spaced = /^([^#;]+)([#;].*)$/.exec(address.text);
    const bare = address.text.replace(/^\[(.*)\](:53)?$|^([\d.]+):53$|^(.*?)(\/\d+|[,;])$/, '$1$3$4');
    const mended = isAddress(bare)
      ? [change(bare, !address.text.includes('/'))]
      : spaced && isAddress(spaced[1]!)
        ? [change(`${spaced[1]} ${spaced[2]}`, true)]
        : [];
    yield {
      span: address,
      severity: 'warning',
      ...say.notAnAddress({ value: quote(address.text) }),
      fixes: [
        ...(split.length > 0 ? split : mended),
        { id: 'comment-out', title: 'Comment out this line', edits: [commentLine(directive)] },
      ],
    };
  } else if (/^[\d.]+$/.test(address.text) && /(^|\.)0+([89]|[1-9]\d)/.test(address.text)) {
    const octal = /(^|\.)0\d*[89]/.test(address.text)
      ? undefined
      : address.text.split('.').map((part) => parseInt(part, part.startsWith('0') ? 8 : 10));
    const effect = octal ? `asks ${octal.join('.')}` : 'skips this line';
    yield {
      span: address,
      severity: 'warning',
      ...say.octal({ effect }),
      fixes: [change(String(parseIP(address.text)))],
    };
  }
  const ignored = isAddress(address.text) ? words.slice(1).filter(({ text }) => isAddress(text.replace(/,$/, ''))) : [];
  if (ignored.length === 0) return;
  yield {
    span: { start: ignored[0]!.start, end: ignored.at(-1)!.end },
    severity: 'warning',
    tags: ['unnecessary'],
    ...say.extraAddresses({ ignored: listed(ignored.map(({ text }) => text)) }),
    fixes: split,
  };
}
