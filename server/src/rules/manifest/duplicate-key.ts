import { isDeepStrictEqual } from 'node:util';
import { at } from '../../data';
import { NETPLAN } from '../../model/host-kinds';
import { FLAWED_DOCUMENT } from '../../model/object';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { mayBeSecret } from '../../model/as-typed';
import { repeatedHeader } from './shared/headers';
import { defineMessages } from '../../model/message';

const say = defineMessages({
  losesNothing: '{key} is written again below. Nothing is lost, but Kustomize and kubeadm refuse repeated keys.',
  losesValue: '{key} is written again below, so kubectl silently drops this value{value}.',
});

export default defineRule({
  id: 'manifest/duplicate-key',
  severity: 'warning',
  summary: 'A key is written twice in one map, and the first value is lost.',
  explanation: `
kubectl keeps the last value and says nothing; maps and lists are not merged. Kustomize and kubeadm refuse the file.
A repeat that loses nothing is an info. Leadline cannot tell which value was meant, so there is no fix.`,
  kinds: [FLAWED_DOCUMENT],
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const { document, data } = object;
    // The proxy rules say what kube-proxy does with a repeated key.
    if (!document || document.problems.length > 0 || data.kind === 'KubeProxyConfiguration') return;
    if (data.kind === NETPLAN) return;
    const isTwoObjects = repeatedHeader(document) !== undefined;
    for (const { path, earlier, later, lostValue } of document.duplicates) {
      if (isTwoObjects && path.length === 1) continue;
      const key = quote(path.at(-1));
      const losesNothing = lostValue === null || isDeepStrictEqual(lostValue, at(document.value, ...path));
      yield {
        span: earlier,
        tags: ['unnecessary'],
        severity: losesNothing ? 'info' : 'warning',
        ...(losesNothing
          ? say.losesNothing({ key })
          : say.losesValue({ key, value: mayBeSecret(document) ? '' : `, ${quote(lostValue)}` })),
        related: [{ object, span: later, message: 'The value that replaces it' }],
      };
    }
  },
});
