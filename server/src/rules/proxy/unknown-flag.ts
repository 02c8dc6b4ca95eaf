import { FLAG_FIELDS } from '../../kubernetes/proxy/schema';
import { isNearMiss, nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { STOPS } from '../../predictions/proxy/config';
import { FLAG_KINDS, proxyCommands } from './shared/flags';

const say = defineMessages({
  unknownFlag: `${STOPS}: "unknown flag: --{flag}". Did you mean {meant}?`,
});

export default defineRule({
  id: 'proxy/unknown-flag',
  severity: 'error',
  summary: 'A kube-proxy flag has a typo.',
  explanation: `
kube-proxy exits on a flag that it does not know, such as \`--nodeport-address\`, or a field's name used as a flag. This
is checked in container arguments and in the settings of k3s, RKE2, RKE1 and Talos.`,
  kinds: FLAG_KINDS,
  reads: 'object',
  checksPartial: true,
  *check(object) {
    const flags = proxyCommands(object).flat();
    for (const flag of flags) {
      // The flag parser reads an underscore as a dash.
      const name = flag.name.replaceAll('_', '-');
      if (FLAG_FIELDS.has(name)) continue;
      const names = [...FLAG_FIELDS.keys()];
      const meant =
        nearMiss(name, names) ??
        names.find((known) => known === `${name}es` || FLAG_FIELDS.get(known)!.join('.') === name);
      if (!meant) continue;
      const hasRival =
        names.some((known) => known !== meant && isNearMiss(name, known)) ||
        flags.some((other) => other !== flag && (other.name === meant || isNearMiss(other.name, meant)));
      yield {
        ...flag.nameSpot,
        ...say.unknownFlag({ flag: flag.name, meant }),
        fixes: [{ id: `rename:${meant}`, title: `Change to ${meant}`, safe: !hasRival, edits: [flag.rename(meant)] }],
      };
    }
  },
});
