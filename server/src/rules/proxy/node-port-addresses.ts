import { at, isMap, isUnknown, type Path, type Value } from '../../data';
import { parseCidr } from '../../kubernetes/addresses';
import {
  FREE_KEYWORDS_SINCE,
  keywordsOf,
  PRIMARY_SINCE,
  repairCidrs,
  SPLIT,
  type Repair,
} from '../../kubernetes/proxy/node-port-addresses';
import type { Version } from '../../kubernetes/version';
import { insert, remove, set, type Edit } from '../../syntax/edit';
import type { Flag } from '../flags';
import { nearMiss } from '../../near-miss';
import { defineMessages, type Message } from '../../model/message';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { CONFIG_KINDS, configOf, RESTART, STOPS } from '../../predictions/proxy/config';
import { effectiveFlags, FLAG_KINDS } from './shared/flags';

const say = defineMessages({
  notAList: `nodePortAddresses must be a list. ${STOPS}: "cannot unmarshal {type} into Go struct field KubeProxyConfiguration.nodePortAddresses of type []string". ${RESTART}`,
  wrongEntryType: `{entry} is not a CIDR. ${STOPS}: "cannot unmarshal {type}". ${RESTART}`,
  notACidr: `{entry} is not a CIDR. ${STOPS}: "must be a valid CIDR". ${RESTART}`,
  keywordTooNew: `{entry} is a keyword only from 1.{since}. ${STOPS}: "must be a valid CIDR". ${RESTART}`,
  mixed: `"primary" must be the only entry before 1.${FREE_KEYWORDS_SINCE}. ${STOPS}: "can't use both 'primary' and CIDRs". ${RESTART}`,
});

export default defineRule({
  id: 'proxy/node-port-addresses',
  severity: 'error',
  summary: '`nodePortAddresses` stops kube-proxy from starting.',
  explanation: `
It is a list of CIDRs, one to an entry. A plain string, a bare address, a dotted mask, an interface name and two CIDRs in
one entry are all fatal; only the \`--nodeport-addresses\` flag splits on commas. Host bits are allowed. \`[primary]\`
means each node's own address. It works from 1.31 and must be the only entry. \`localhost\`, \`all\` and mixing come in 1.37.

The API server stores any text in the ConfigMap, and \`kubeadm config validate\` passes a bad address. Running pods do not
notice the edit, so the problem stays hidden until they restart.`,
  kinds: [...CONFIG_KINDS, ...FLAG_KINDS],
  reads: 'object',
  checksPartial: true,
  *check(object, { version }) {
    if (!CONFIG_KINDS.includes(object.kind))
      return yield* checkFlags(effectiveFlags(object, 'nodeport-addresses'), version);
    const path = [...configOf(object).root, 'nodePortAddresses'];
    const value = at(object.data, ...path);
    if (Array.isArray(value)) yield* checkList(value, path, version);
    else if (value != null && !isUnknown(value)) {
      const text = asText(value);
      const repairs = text === undefined ? [] : repairsOf(text, version);
      yield {
        path,
        ...say.notAList({ type: goType(value) }),
        fixes: repairs.map((repair) =>
          fixFor(
            {
              ...repair,
              steps: isMap(value)
                ? ['use square brackets', ...repair.steps.filter((step) => step !== SPLIT)]
                : ['wrap in a list', ...repair.steps],
            },
            [set(path, repair.entries)],
          ),
        ),
      };
    }
  },
});

/** Ranges between braces are read as keys with no values. */
function asText(value: Value): string | undefined {
  if (!isMap(value)) return typeof value === 'string' ? value : undefined;
  return Object.values(value).every((inner) => inner === null) ? Object.keys(value).join() : undefined;
}

function goType(value: Value): string {
  return Array.isArray(value) ? 'array' : isMap(value) ? 'object' : typeof value === 'boolean' ? 'bool' : typeof value;
}

/** What a text was meant to be. If that mixes primary with ranges, either may stay. */
function repairsOf(text: string, version: Version): Repair[] {
  const keywords = keywordsOf(version);
  const repair = repairCidrs(text, keywords, (word) => nearMiss(word, keywords));
  if (!repair || !isMixed(repair.entries, version)) return repair ? [repair] : [];
  const cidrs = repair.entries.filter((entry) => entry !== 'primary');
  return [
    { entries: cidrs, steps: ['remove primary'], isCertain: false },
    { entries: ['primary'], steps: ['keep only primary'], isCertain: false },
  ].filter(({ entries }) => entries.length > 0);
}

function fixFor({ steps, entries, isCertain }: Repair, edits: Edit[]): Fix {
  const title = steps.length > 0 ? listed(steps) : `change to ${quote(entries.join())}`;
  return { id: `use:${entries.join()}`, title: title[0]!.toUpperCase() + title.slice(1), safe: isCertain, edits };
}

function isMixed(entries: readonly Value[], version: Version): boolean {
  return version >= PRIMARY_SINCE && version < FREE_KEYWORDS_SINCE && entries.includes('primary') && entries.length > 1;
}

function invalidEntry(entry: Value, version: Version): Message | undefined {
  if (isUnknown(entry) || (typeof entry === 'string' && (keywordsOf(version).includes(entry) || parseCidr(entry))))
    return undefined;
  if (entry !== null && typeof entry !== 'string')
    return say.wrongEntryType({ entry: quote(entry), type: goType(entry) });
  const since =
    entry === 'primary' ? PRIMARY_SINCE : keywordsOf(FREE_KEYWORDS_SINCE).includes(entry ?? '') && FREE_KEYWORDS_SINCE;
  return since ? say.keywordTooNew({ entry: quote(entry), since }) : say.notACidr({ entry: quote(entry) });
}

function* checkList(entries: Value[], list: Path, version: Version): Generator<Report> {
  for (const [index, entry] of entries.entries()) {
    const path = [...list, index];
    const said = invalidEntry(entry, version);
    if (said) {
      const repairs = isMap(entry) ? [] : repairsOf(String(entry ?? ''), version);
      const fixes = repairs.map((repair) => {
        const [first, ...rest] = repair.entries;
        const added = rest.map((cidr, offset) => insert([...list, index + offset + 1], cidr));
        return first
          ? fixFor(repair, [set(path, first), ...added])
          : { id: 'remove', title: 'Remove the empty entry', edits: [remove(path)] };
      });
      yield { path, ...said, fixes };
    } else if (entry === 'primary' && isMixed(entries, version) && entries.indexOf(entry) === index) {
      const removing = (isDropped: (other: Value, place: number) => boolean): Edit[] =>
        entries.flatMap((other, place) => (isDropped(other, place) ? remove([...list, place]) : [])).reverse();
      const keepCidrs = entries.some((other) => other !== 'primary')
        ? [{ id: 'remove-primary', title: 'Remove primary', edits: removing((other) => other === 'primary') }]
        : [];
      const keepPrimary = {
        id: 'keep-primary',
        title: 'Keep only primary',
        edits: removing((_other, place) => place !== index),
      };
      yield { path, ...say.mixed(), fixes: [...keepCidrs, keepPrimary] };
    }
  }
}

function* checkFlags(flags: Flag[], version: Version): Generator<Report> {
  const entriesOf = ({ value }: Flag): string[] =>
    value && !isUnknown(value) ? value.split(',').map((entry) => entry.replace(/^"(.*)"$/, '$1')) : [];
  for (const flag of flags) {
    const entries = entriesOf(flag);
    const said = entries.map((entry) => invalidEntry(entry, version)).find(Boolean);
    if (said) {
      const fixes = repairsOf(flag.value!, version).map((repair) => {
        const steps = repair.steps.filter((step) => step !== SPLIT);
        return fixFor({ ...repair, steps }, [flag.setValue(repair.entries.join())]);
      });
      yield { ...flag.valueSpot, ...said, fixes };
    } else if (entries.includes('primary') && isMixed(flags.flatMap(entriesOf), version)) {
      const cidrs = entries.filter((entry) => entry !== 'primary');
      yield {
        ...flag.valueSpot,
        ...say.mixed(),
        fixes: [
          {
            id: 'remove-primary',
            title: 'Remove primary',
            edits: cidrs.length > 0 ? [flag.setValue(cidrs.join())] : flag.removal,
          },
        ],
      };
    }
  }
}
