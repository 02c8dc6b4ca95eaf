import { isUnknown } from '../../data';
import { MAX_NAMESERVERS } from '../../kubernetes/dns';
import { RESOLV_CONF } from '../object';
import { defineRule } from '../rule';
import { overwriteNote, removeLine, resolvFile } from './shared/resolv-file';

export default defineRule({
  id: 'dns/duplicate-nameserver',
  severity: 'warning',
  summary: 'A repeated nameserver uses up one of the three slots.',
  explanation: `
No reader of resolv.conf drops repeats. It is a warning when the repeat pushes another server out, and otherwise an info.`,
  kinds: [RESOLV_CONF],
  checksPartial: true,
  *check(object) {
    const file = resolvFile(object);
    const used = file.hasBranches ? [] : file.slots.slice(0, MAX_NAMESERVERS);
    const firstOf = (text: string): (typeof used)[0] | undefined => used.find(({ address }) => address.text === text);
    const pushedOut = file.slots.slice(MAX_NAMESERVERS).find(({ address }) => !firstOf(address.text))?.address.text;
    for (const { address } of used) {
      const first = firstOf(address.text)!.address;
      if (first === address || isUnknown(address.text)) continue;
      // A repeat further down would move up into the freed slot.
      const repeats = file.slots.filter(
        (slot) => slot.address.text === address.text && slot.address.start >= address.start,
      );
      const title = repeats.length > 1 ? 'Remove this line and the repeats below it' : 'Remove this line';
      const edits = repeats.toReversed().map((slot) => removeLine(slot.directive));
      yield {
        span: address,
        severity: pushedOut ? 'warning' : 'info',
        message: `${address.text} is listed already, and takes another of the three slots${pushedOut ? `, so ${pushedOut} is not used` : ''}.${overwriteNote(file)}`,
        related: [{ object, span: first, message: 'Its first line' }],
        fixes: [{ title, safe: !file.generator, edits }],
      };
    }
  },
});
