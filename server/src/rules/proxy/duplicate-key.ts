import { isDeepStrictEqual } from 'node:util';
import { at, type Path, type Span } from '../../data';
import { parseDocument } from '../../syntax/document';
import { replaceText } from '../../syntax/edit';
import { lineStart, nextLineStart } from '../../syntax/text';
import { descend } from '../../syntax/tree';
import { repeatedHeader } from '../manifest/shared/headers';
import { defineMessages } from '../../model/message';
import { defineRule, type Fix } from '../../model/rule';
import { quote } from '../../model/wording';
import { PROXY_CONFIG } from '../../predictions/proxy/config';

const say = defineMessages({
  harmlessRepeat: '{field} is written again below. Nothing is lost, but kubeadm refuses it: "already set in map".',
  valueLost: '{field} is written again below, so kube-proxy uses {winner} and silently drops {lost}.',
});

export default defineRule({
  id: 'proxy/duplicate-key',
  severity: 'warning',
  summary: "A later copy of a key cancels a setting in kube-proxy's configuration.",
  explanation: `
The last value wins. kubeadm's ConfigMap already holds every key, so a line added above \`nodePortAddresses: null\` does
nothing. kubeadm itself refuses a repeated key.`,
  kinds: [PROXY_CONFIG],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const { document } = object;
    if (!document || repeatedHeader(document)) return;
    for (const { path, earlier, later, lostValue } of document.duplicates) {
      const winner = at(document.value, ...path);
      const losesNothing = lostValue === null || isDeepStrictEqual(lostValue, winner);
      yield {
        span: earlier,
        tags: ['unnecessary'],
        severity: losesNothing ? 'info' : 'warning',
        ...(losesNothing
          ? say.harmlessRepeat({ field: path.join('.') })
          : say.valueLost({ field: path.join('.'), winner: quote(winner), lost: quote(lostValue) })),
        related: [{ object, span: later, message: 'The value that wins' }],
        fixes: [
          ...dropEntry(document.text, path, later, {
            id: 'remove-later',
            title: 'Keep this value, and remove the later one',
          }),
          ...dropEntry(document.text, path, earlier, { id: 'remove', title: 'Remove this value' }),
        ],
      };
    }
  },
});

/** Only an entry that has its lines to itself. */
function dropEntry(text: string, path: Path, key: Span, label: Pick<Fix, 'id' | 'title'>): Fix[] {
  const map = descend(parseDocument(text).root!, path.slice(0, -1)).node;
  const entry = map.type === 'map' ? map.entries.find((written) => written.key.start === key.start) : undefined;
  if (!entry) return [];
  const [start, end] = [lineStart(text, key.start), nextLineStart(text, entry.value.end)];
  const beside = text.slice(start, key.start) + text.slice(entry.value.end, end);
  return /^,?\s*(#|$)/.test(beside.trim()) ? [{ ...label, edits: [replaceText({ start, end }, '')] }] : [];
}
