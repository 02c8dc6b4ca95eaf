import { isDeepStrictEqual } from 'node:util';
import { at, isUnknown, type Path, type Value } from '../../data';
import { PRIMARY_SINCE } from '../../kubernetes/node-port-addresses';
import { FLAG_FIELDS, typeAt } from '../../kubernetes/proxy-schema';
import type { Version } from '../../kubernetes/version';
import { set } from '../../syntax/edit';
import type { Flag } from '../flags';
import { defineRule, editsTo } from '../rule';
import { quote } from '../wording';
import { PROXY_CONFIG } from './shared/config';
import { FLAG_KINDS, proxyCommands, usesConfigFile } from './shared/flags';

export default defineRule({
  id: 'proxy/ignored-flag',
  severity: 'warning',
  summary: 'kube-proxy ignores a flag, because `--config` is given too.',
  explanation: `
With \`--config\` the file decides everything, even the fields that it omits, and nothing is logged.
\`--hostname-override\` and \`-v\` still apply. Move the setting into the file. For each node's own address, write
\`nodePortAddresses: [primary]\` (from 1.31). A flag that only repeats the file is an info.`,
  kinds: FLAG_KINDS,
  checksPartial: true,
  *check(object, { scope, version }) {
    for (const flag of proxyCommands(object).filter(usesConfigFile).flat()) {
      const field = FLAG_FIELDS.get(flag.name);
      if (!field) continue;
      const configs = scope.inFolder(PROXY_CONFIG, object.origin.folder);
      const config = configs.length === 1 ? configs[0] : undefined;
      const value = fieldValue(flag, field, version);
      const isRepeat =
        config !== undefined && value !== undefined && isDeepStrictEqual(at(config.data, ...field), value);
      const move = config &&
        value !== undefined &&
        !isRepeat && {
          title: `Move it into the file as ${field.join('.')}: ${quote(value)} (restart the pods)`,
          edits: [...flag.removal, ...editsTo(config, set(field, value))],
        };
      yield {
        ...flag.nameSpot,
        faded: true,
        severity: isRepeat ? 'info' : 'warning',
        message: `With --config, kube-proxy silently ignores --${flag.name}. ${isRepeat ? 'The file says the same.' : `Set ${field.join('.')} in the file, and restart the pods.`}`,
        related: config && [{ object: config, path: field, message: 'The configuration file' }],
        fixes: [...(move ? [move] : []), { title: 'Remove the flag', edits: flag.removal }],
      };
    }
  },
});

function fieldValue({ name, value = 'true' }: Flag, field: Path, version: Version): Value | undefined {
  if (name === 'nodeport-addresses' && /^\$\(\w+\)\/(32|128)$/.test(value) && version >= PRIMARY_SINCE)
    return ['primary'];
  const type = typeAt(field);
  if (isUnknown(value) || type === 'gates') return undefined;
  if (type === 'integer' || type === 'number') return Number.isFinite(Number(value)) ? Number(value) : undefined;
  return type === 'strings' ? value.split(',') : type === 'boolean' ? value === 'true' : value;
}
