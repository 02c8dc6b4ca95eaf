import { at, isUnknown, samePath } from '../../data';
import { fieldsOf, FLAG_FIELDS, PROXY_SCHEMA, RETIRED_FIELDS } from '../../kubernetes/proxy-schema';
import { remove, renameKey, set } from '../../syntax/edit';
import { nearMiss } from '../near-miss';
import { defineRule, type Fix } from '../rule';
import { quote } from '../wording';
import { CONFIG_KINDS, configOf, writtenFields } from './shared/config';

const ALL_FIELDS = fieldsOf(PROXY_SCHEMA);

export default defineRule({
  id: 'proxy/ignored-key',
  severity: 'warning',
  summary: 'kube-proxy ignores a misspelt or misplaced key.',
  explanation: `
It logs \`Using lenient decoding as strict decoding failed\`, drops the key and carries on with the default. Keys are
case-sensitive, so \`nodeportAddresses\` leaves NodePorts open on every address. kubeadm calls such a key an unknown field.
A key that older releases wrote, such as \`udpIdleTimeout\`, is an info.`,
  kinds: CONFIG_KINDS,
  checksPartial: true,
  *check(object) {
    const { root, config } = configOf(object);
    for (const { path: field, type, siblings } of writtenFields(config)) {
      const key = field.at(-1)!;
      // Kustomize needs a name on whatever it handles.
      if (type || isUnknown(key) || samePath(field, ['metadata'])) continue;
      const path = [...root, ...field];
      const isRetired = RETIRED_FIELDS.includes(field.join('.'));
      const meant = isRetired ? undefined : meantField(field, Object.keys(siblings), String(config.mode || 'iptables'));
      const fixes: Fix[] = [{ title: `Remove ${key}`, edits: [remove(path)] }];
      if (meant) {
        const isSibling = samePath(meant.slice(0, -1), field.slice(0, -1));
        const [target, current] = [[...root, ...meant], at(config, ...meant)];
        const edits =
          isSibling && current === undefined
            ? [renameKey(path, meant.at(-1)!)]
            : [set(target, at(config, ...field)!), remove(path)];
        const title =
          isSibling && current === undefined ? `Rename to ${meant.at(-1)}` : `Move the value to ${meant.join('.')}`;
        fixes.unshift({ title, safe: isSibling && current == null, edits });
      }
      yield {
        path,
        key: true,
        faded: true,
        severity: isRetired ? 'info' : 'warning',
        message: isRetired
          ? `kube-proxy no longer has ${field.join('.')}, and ignores it.`
          : `kube-proxy ignores the unknown key ${quote(field.join('.'))}, and only logs "Using lenient decoding as strict decoding failed".${meant ? ` Did you mean ${meant.join('.')}?` : ''}`,
        fixes,
      };
    }
  },
});

function meantField(field: string[], siblings: string[], mode: string): string[] | undefined {
  const key = field.at(-1)!;
  const among = (names: string[]): string | undefined =>
    names.includes(key)
      ? key
      : (nearMiss(key, names) ?? names.find((name) => name.toLowerCase() === `${key.toLowerCase()}es`));
  const sibling = among(siblings);
  if (sibling) return [...field.slice(0, -1), sibling];
  const name = among(ALL_FIELDS.map((path) => path.at(-1)!));
  const places = ALL_FIELDS.filter((path) => path.at(-1) === name);
  return places.find((path) => path[0] === mode) ?? places[0] ?? FLAG_FIELDS.get(among([...FLAG_FIELDS.keys()]) ?? '');
}
