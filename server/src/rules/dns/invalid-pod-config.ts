import { at, hasUnknown, isMap, isUnknown, listAt, type Path, type Value } from '../../data';
import { parseIP } from '../../kubernetes/addresses';
import { DNS_POLICIES, isValidSearch, RELAXED_SEARCH_SINCE, searchLimits } from '../../kubernetes/dns/limits';
import { POD_KINDS } from '../../kubernetes/kinds';
import type { Version } from '../../kubernetes/version';
import { remove, renameKey, set } from '../../syntax/edit';
import { isOutside, respell } from '../choices';
import { nearMiss } from '../../near-miss';
import { defineMessages } from '../../model/message';
import { defineRule, type Fix, type Report } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { podDns, REFUSED } from '../../predictions/dns/pod-dns';
import { checkOption, optionsIn } from './shared/pod-options';

const LISTS = ['nameservers', 'searches', 'options'];
const STRICT_IPS_SINCE = 36;

const say = defineMessages({
  unknownPolicy: `${REFUSED}: Unsupported value {policy}. The policies are {policies}.`,
  noConfig: `${REFUSED}: "must provide \`dnsConfig\` when \`dnsPolicy\` is None".`,
  noNameserver: `${REFUSED}: "must provide at least one DNS nameserver when \`dnsPolicy\` is None".`,
  notAMap: `${REFUSED}: dnsConfig must be a map of {fields}.`,
  unknownField: 'kubectl refuses the unknown field {key}. dnsConfig has {fields}.',
  notAList: `${REFUSED}: {key} must be a list.`,
  notAnAddress: `${REFUSED}: {server} "must be a valid IP address".`,
  nonStandardAddress: 'This is a non-standard form of {plain}, which the API server {reaction} from 1.36.',
  tooManySearches: `${REFUSED}{note}: "must not have more than {entries} search paths".`,
  searchListTooLong: `${REFUSED}{note}: "must not have more than {characters} characters (including spaces) in the search list".`,
  searchNeedsNewerVersion: `${REFUSED} before 1.33: underscores and "." are not allowed.`,
  invalidSearch: `${REFUSED}: {search} is not "a lowercase RFC 1123 subdomain".`,
});

export default defineRule({
  id: 'dns/invalid-pod-config',
  severity: 'error',
  summary: "The API server refuses a pod's `dnsPolicy` or `dnsConfig`.",
  explanation: `
- Policy names are case-sensitive, and \`None\` needs at least one nameserver.
- A nameserver is a bare IP address. Leading zeros and IPv4-mapped forms cause a warning, and are refused from 1.36.
- A search domain is a lower-case DNS name. Underscores and the entry \`.\` are allowed from 1.33. The list holds at most
  32 domains and 2048 characters (6 and 256 up to 1.25).
- An option needs a name, and its value is a string: \`"2"\`, not \`2\`.`,
  kinds: POD_KINDS,
  reads: 'object',
  checksPartial: true,
  *check(object, { version }) {
    const { policy, policyPath, config, configPath } = podDns(object);
    if (policy !== '' && isOutside(policy, DNS_POLICIES)) {
      const fixes = respell(
        policyPath,
        policy === 'ClusterFirstWithHostNetwork' ? 'ClusterFirstWithHostNet_' : policy,
        DNS_POLICIES,
      );
      yield {
        path: policyPath,
        ...say.unknownPolicy({ policy: quote(policy), policies: listed(DNS_POLICIES) }),
        supported: DNS_POLICIES,
        tags: ['refused'],
        fixes,
      };
    }
    const servers = at(config, 'nameservers');
    if (
      policy === 'None' &&
      !object.partial &&
      !isUnknown(config) &&
      (servers == null || (Array.isArray(servers) && servers.length === 0))
    ) {
      yield {
        path: policyPath,
        alsoAbout: [[...configPath, 'nameservers']],
        ...(config == null ? say.noConfig() : say.noNameserver()),
        tags: ['refused', 'incomplete'],
        fixes: [
          {
            id: 'use:ClusterFirst',
            title: "Use the cluster's DNS: ClusterFirst",
            edits: [set(policyPath, 'ClusterFirst')],
          },
        ],
      };
    }
    if (config == null || isUnknown(config)) return;
    yield* checkShape(config, configPath);
    yield* checkNameservers(listAt(servers), [...configPath, 'nameservers'], version);
    yield* checkSearches(listAt(config, 'searches'), [...configPath, 'searches'], version);
    for (const index of listAt(config, 'options').keys()) yield* checkOption(object, [...configPath, 'options'], index);
  },
});

/** The items of a list that was written as one string, if each is plainly such an item. */
function itemsIn(text: string, list: string): Value[] | undefined {
  if (list === 'options') return optionsIn(text);
  const items = text.split(/[,\s]+/).filter(Boolean);
  const isItem =
    list === 'nameservers' ? parseIP : (item: string) => isValidSearch(item.toLowerCase(), RELAXED_SEARCH_SINCE);
  return items.length > 0 && items.every(isItem) ? items : undefined;
}

function meantList(key: string): string | undefined {
  return /^search([-_]?domains?)?$/i.test(key) ? 'searches' : nearMiss(key, LISTS);
}

function* checkShape(config: Value, path: Path): Generator<Report> {
  if (!isMap(config)) return yield { path, ...say.notAMap({ fields: listed(LISTS) }), tags: ['refused'] };
  for (const [key, value] of Object.entries(config)) {
    const field = [...path, key];
    if (!LISTS.includes(key)) {
      const meant = meantList(key);
      const isOnlyOne =
        meant !== undefined && Object.keys(config).filter((other) => meantList(other) === meant).length === 1;
      const fixes =
        meant && !(meant in config)
          ? [{ id: `rename:${meant}`, title: `Rename to ${meant}`, safe: isOnlyOne, edits: [renameKey(field, meant)] }]
          : [];
      if (!isUnknown(key) && !key.startsWith('$'))
        yield {
          path: field,
          key: true,
          ...say.unknownField({ key: quote(key), fields: listed(LISTS) }),
          fixes,
        };
    } else if (value !== null && !Array.isArray(value) && !isUnknown(value)) {
      const items = typeof value === 'string' ? itemsIn(value, key) : undefined;
      const fixes = items
        ? [{ id: 'wrap-in-list', title: 'Wrap it in a list', safe: true, edits: [set(field, items)] }]
        : [];
      yield { path: field, ...say.notAList({ key }), tags: ['refused'], fixes };
    }
  }
}

function* checkNameservers(servers: Value[], list: Path, version: Version): Generator<Report> {
  for (const [index, server] of servers.entries()) {
    if (isUnknown(server)) continue;
    const path = [...list, index];
    const text = typeof server === 'string' ? server : '';
    const change = (address: string): Fix[] => [
      { id: `use:${address}`, title: `Change to ${address}`, edits: [set(path, address)] },
    ];
    const address = parseIP(text);
    if (!address) {
      const bare = text.trim().replace(/^\[(.*)\](:53)?$|^([\d.]+):53$|^(.*)[/%]\w+$/, '$1$3$4');
      yield {
        path,
        ...say.notAnAddress({ server: quote(server) }),
        tags: ['refused'],
        fixes: parseIP(bare) ? change(bare) : [],
      };
    } else if (/(^|[.:])0\d+(\.|$)/.test(text.includes('.') ? text : '') || /^::ffff:/i.test(String(address))) {
      const plain = String(
        'toIPv4Address' in address && address.isIPv4MappedAddress() ? address.toIPv4Address() : address,
      );
      const isRefused = version >= STRICT_IPS_SINCE;
      yield {
        path,
        severity: isRefused ? 'error' : 'info',
        ...say.nonStandardAddress({ plain, reaction: isRefused ? 'refuses' : 'warns about, and refuses' }),
        tags: isRefused ? ['refused'] : [],
        fixes: change(plain),
      };
    }
  }
}

function* checkSearches(searches: Value[], list: Path, version: Version): Generator<Report> {
  const { entries, characters, note } = searchLimits(version);
  const fitting = searches.slice(0, entries);
  while (fitting.join(' ').length > characters && !hasUnknown(fitting)) fitting.pop();
  if (fitting.length < searches.length) {
    const edits = [...searches.keys()]
      .slice(fitting.length)
      .reverse()
      .map((index) => remove([...list, index]));
    yield {
      path: [...list, fitting.length],
      ...(searches.length > entries
        ? say.tooManySearches({ note, entries })
        : say.searchListTooLong({ note, characters })),
      tags: ['refused'],
      fixes: [{ id: 'remove-surplus', title: 'Remove this domain and those after it', edits }],
    };
  }
  for (const [index, search] of searches.entries()) {
    if (isUnknown(search) || (typeof search === 'string' && isValidSearch(search, version))) continue;
    const path = [...list, index];
    const text = typeof search === 'string' ? search : '';
    const tidied = text
      .trim()
      .toLowerCase()
      .replace(/^\.(?=\w)/, '');
    yield {
      path,
      ...(isValidSearch(text, RELAXED_SEARCH_SINCE)
        ? say.searchNeedsNewerVersion()
        : say.invalidSearch({ search: quote(search) })),
      tags: ['refused'],
      fixes: isValidSearch(tidied, version)
        ? [{ id: `use:${tidied}`, title: `Change to ${tidied}`, safe: true, edits: [set(path, tidied)] }]
        : [],
    };
  }
}
