import { isDeepStrictEqual } from 'node:util';
import { at, isUnknown, samePath, type Path, type Value } from '../../data';
import { parseDuration } from '../../kubernetes/durations';
import { keywordsOf, PRIMARY_SINCE, repairCidrs } from '../../kubernetes/proxy/node-port-addresses';
import { FLAG_FIELDS, typeAt } from '../../kubernetes/proxy/schema';
import { proxyFaults } from '../../kubernetes/proxy/validation';
import type { Version } from '../../kubernetes/version';
import { editValue, set } from '../../syntax/edit';
import type { Flag } from '../flags';
import { defineMessages } from '../../model/message';
import { defineRule, editsTo } from '../../model/rule';
import { quote } from '../../model/wording';
import { PROXY_CONFIG } from '../../predictions/proxy/config';
import { FLAG_KINDS, proxyCommands, usesConfigFile } from './shared/flags';

const say = defineMessages({
  repeatsFile: 'With --config, kube-proxy silently ignores --{flag}. The file says the same.',
  ignored: 'With --config, kube-proxy silently ignores --{flag}. Set {field} in the file, and restart the pods.',
});

export default defineRule({
  id: 'proxy/ignored-flag',
  severity: 'warning',
  summary: 'kube-proxy ignores a flag, because `--config` is given too.',
  explanation: `
With \`--config\` the file decides everything, even the fields that it omits, and nothing is logged.
\`--hostname-override\` and \`-v\` still apply. Move the setting into the file. For each node's own address, write
\`nodePortAddresses: [primary]\` (from 1.31). A flag that only repeats the file is an info.`,
  kinds: FLAG_KINDS,
  reads: 'scope',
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
        !isRepeat &&
        !isRefused(editValue(config.data, { op: 'set', path: field, value }), field, version) && {
          id: 'move',
          title: `Move it into the file as ${field.join('.')}: ${quote(value)} (restart the pods)`,
          edits: [...flag.removal, ...editsTo(config, set(field, value))],
        };
      yield {
        ...flag.nameSpot,
        tags: ['unnecessary'],
        severity: isRepeat ? 'info' : 'warning',
        ...(isRepeat ? say.repeatsFile({ flag: flag.name }) : say.ignored({ flag: flag.name, field: field.join('.') })),
        related: config && [{ object: config, path: field, message: 'The configuration file' }],
        fixes: [...(move ? [move] : []), { id: 'remove', title: 'Remove the flag', edits: flag.removal }],
      };
    }
  },
});

function isRefused(config: Value, field: Path, version: Version): boolean {
  return [...proxyFaults(config, version, true)].some(({ path }) => samePath(path, field));
}

/** The flag's value as the file would hold it, if the file can. */
function fieldValue({ name, value = 'true' }: Flag, field: Path, version: Version): Value | undefined {
  if (name === 'nodeport-addresses' && /^\$\(\w+\)\/(32|128)$/.test(value) && version >= PRIMARY_SINCE)
    return ['primary'];
  const type = typeAt(field);
  if (isUnknown(value) || type === 'gates') return undefined;
  // To the flag parser a leading zero means octal.
  if (type === 'integer') return /^-?(0|[1-9]\d*)$/.test(value) ? Number(value) : undefined;
  if (type === 'number') return /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;
  if (type === 'boolean') return /^(1|t|true)$/i.test(value) || (/^(0|f|false)$/i.test(value) ? false : undefined);
  if (type === 'strings') {
    const repair = repairCidrs(value, name === 'nodeport-addresses' ? keywordsOf(version) : []);
    return repair?.isCertain ? repair.entries : undefined;
  }
  return type === 'string' || parseDuration(value) !== undefined ? value : undefined;
}
