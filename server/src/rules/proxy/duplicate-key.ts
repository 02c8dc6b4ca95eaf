import { isDeepStrictEqual } from 'node:util';
import { at, type Span } from '../../data';
import { replaceText } from '../../syntax/edit';
import { lineStart, nextLineStart } from '../../syntax/text';
import { repeatedHeader } from '../manifest/shared/headers';
import { defineRule, type Fix } from '../rule';
import { quote } from '../wording';
import { PROXY_CONFIG } from './shared/config';

export default defineRule({
  id: 'proxy/duplicate-key',
  severity: 'warning',
  summary: "A later copy of a key cancels a setting in kube-proxy's configuration.",
  explanation: `
The last value wins. kubeadm's ConfigMap already holds every key, so a line added above \`nodePortAddresses: null\` does
nothing. kubeadm itself refuses a repeated key.`,
  kinds: [PROXY_CONFIG],
  checksPartial: true,
  *check(object) {
    const { document } = object;
    if (!document || repeatedHeader(document)) return;
    for (const { path, earlier, later, lostValue } of document.duplicates) {
      const winner = at(document.value, ...path);
      const losesNothing = lostValue === null || isDeepStrictEqual(lostValue, winner);
      yield {
        span: earlier,
        faded: true,
        severity: losesNothing ? 'info' : 'warning',
        message: losesNothing
          ? `${path.join('.')} is written again below. Nothing is lost, but kubeadm refuses it: "already set in map".`
          : `${path.join('.')} is written again below, so kube-proxy uses ${quote(winner)} and silently drops ${quote(lostValue)}.`,
        related: [{ object, span: later, message: 'The value that wins' }],
        fixes: [
          ...dropEntry(document.text, later, 'Keep this value, and remove the later one'),
          ...dropEntry(document.text, earlier, 'Remove this value'),
        ],
      };
    }
  },
});

/** An entry ends before the next line that is not indented more deeply, nor one of its list's dashes. */
function dropEntry(text: string, key: Span, title: string): Fix[] {
  const start = lineStart(text, key.start);
  if (text.slice(start, key.start).trim() !== '') return [];
  const continues = new RegExp(` {${key.start - start}}[ -]`, 'y');
  let end = nextLineStart(text, start);
  for (continues.lastIndex = end; end < text.length && continues.test(text); continues.lastIndex = end)
    end = nextLineStart(text, end);
  return [{ title, edits: [replaceText({ start, end }, '')] }];
}
