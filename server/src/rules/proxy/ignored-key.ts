import { at, isMap, isUnknown, mapAt, samePath } from '../../data';
import { fieldsOf, FLAG_FIELDS, PROXY_SCHEMA, RETIRED_FIELDS } from '../../kubernetes/proxy/schema';
import { remove, renameKey, set } from '../../syntax/edit';
import { isNearMiss, nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import type { KubeObject } from '../../model/object';
import { defineRule, type Fix } from '../../model/rule';
import { quote } from '../../model/wording';
import { CONFIG_KINDS, configOf, PROXY_CONFIG, writtenFields } from '../../predictions/proxy/config';
import { misspeltHeaders } from './shared/header';
import { movesIntact } from './shared/moving';

const ALL_FIELDS = fieldsOf(PROXY_SCHEMA);

const say = defineMessages({
  misspeltHeader:
    'The key is {meant}. kube-proxy starts with {key}, but logs "Using lenient decoding as strict decoding failed".',
  retiredKey: 'kube-proxy no longer has {field}, and ignores it.',
  unknownKey:
    'kube-proxy ignores the unknown key {field}, and only logs "Using lenient decoding as strict decoding failed".{suggestion}',
});

export default defineRule({
  id: 'proxy/ignored-key',
  severity: 'warning',
  summary: 'kube-proxy ignores a misspelled or misplaced key.',
  explanation: `
It logs \`Using lenient decoding as strict decoding failed\`, drops the key and carries on with the default. Keys are
case-sensitive, so \`nodeportAddresses\` leaves NodePorts open on every address. kubeadm calls such a key an unknown field.
A key that older releases wrote, such as \`udpIdleTimeout\`, is an info.`,
  kinds: CONFIG_KINDS,
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const { root, config } = configOf(object);
    const headers = object.kind === PROXY_CONFIG ? misspeltHeaders(config) : [];
    for (const { path: field, type, siblings } of writtenFields(config)) {
      const key = field.at(-1)!;
      // Kustomize needs a name on whatever it handles.
      if (type || isUnknown(key) || samePath(field, ['metadata'])) continue;
      const path = [...root, ...field];
      const header = headers.find(({ written }) => samePath(field, [written]));
      // A whole file that lacks its header is fatal, which proxy/invalid-value reports.
      if (header && !header.isRead && !object.partial) continue;
      if (header?.isRead) {
        yield {
          path,
          key: true,
          ...say.misspeltHeader({ meant: header.meant, key: quote(key) }),
          fixes: [
            {
              id: `rename:${header.meant}`,
              title: `Rename to ${header.meant}`,
              safe: true,
              edits: [renameKey(path, header.meant)],
            },
          ],
        };
        continue;
      }
      const isRetired = RETIRED_FIELDS.includes(field.join('.'));
      const meant = isRetired ? undefined : meantField(field, Object.keys(siblings), String(config.mode || 'iptables'));
      const fixes = [
        ...(meant ? putRight(object, field, meant, Object.keys(siblings)) : []),
        { id: 'remove', title: `Remove ${key}`, edits: [remove(path)] },
      ];
      yield {
        path,
        key: true,
        tags: ['unnecessary'],
        severity: isRetired ? 'info' : 'warning',
        ...(isRetired
          ? say.retiredKey({ field: field.join('.') })
          : say.unknownKey({
              field: quote(field.join('.')),
              suggestion: meant ? ` Did you mean ${meant.join('.')}?` : '',
            })),
        fixes,
      };
    }
  },
});

function putRight(object: KubeObject, field: string[], meant: string[], siblings: string[]): Fix[] {
  const { root, config } = configOf(object);
  const [path, target] = [
    [...root, ...field],
    [...root, ...meant],
  ];
  const [key, name] = [field.at(-1)!, meant.at(-1)!];
  const [value, current] = [at(config, ...field)!, at(config, ...meant)];
  if (current == null && samePath(meant.slice(0, -1), field.slice(0, -1))) {
    const hasRival =
      siblings.some((other) => other !== name && isNearMiss(key, other)) ||
      Object.keys(mapAt(config, ...field.slice(0, -1))!).some((other) => other !== key && isNearMiss(other, name));
    const edits = [...(current === null ? [remove(target)] : []), renameKey(path, name)];
    return [{ id: `rename:${name}`, title: `Rename to ${name}`, safe: !hasRival, edits }];
  }
  if (!movesIntact(object, path)) return [];
  if (isMap(current)) {
    // The section keeps the settings that it has.
    const edits = Object.entries(mapAt(value) ?? {}).map(([inner, setting]) => set([...target, inner], setting));
    return edits.length > 0
      ? [{ id: 'move-settings', title: `Move the settings to ${meant.join('.')}`, edits: [...edits, remove(path)] }]
      : [];
  }
  const replaced = current == null || current === '' ? '' : `, in place of ${quote(current)}`;
  return [
    { id: 'move', title: `Move the value to ${meant.join('.')}${replaced}`, edits: [set(target, value), remove(path)] },
  ];
}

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
