// Follows pkg/apis/core/validation/validation.go: validateDNSPolicy, validatePodDNSConfig, ValidateHostAliases,
//   validatePodHostName.
import { legacyIp } from '../addresses';
import type { Field } from '../field';
import { dnsSubdomain, pattern, type Format } from '../formats';
import { isKept, isOn } from './features';
import { each } from './parts';

const POLICIES = ['ClusterFirstWithHostNet', 'ClusterFirst', 'Default', 'None'];
const LABEL = '_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?';

const underscored = pattern(
  `${LABEL}(\\.${LABEL})*`,
  "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '_', '-' or '.', and must start and end with an alphanumeric character",
  ['example.com'],
  253,
);
const strictSearch: Format = (text) => dnsSubdomain(text.replace(/\.$/, ''));
const relaxedSearch: Format = (text) => (text === '.' ? undefined : underscored(text.replace(/\.$/, '')));

export function checkDns(spec: Field): void {
  const [policy, config] = [spec.get('dnsPolicy').orEmpty('ClusterFirst'), spec.get('dnsConfig')];
  if (policy.oneOf(POLICIES) && policy.text === 'None') {
    if (!config.isSet) config.required('must provide `dnsConfig` when `dnsPolicy` is None');
    else config.get('nameservers').require('must provide at least one DNS nameserver when `dnsPolicy` is None');
  }
  for (const alias of spec.get('hostAliases').items) {
    alias.get('ip').must(legacyIp);
    for (const name of alias.get('hostnames').items) name.must(dnsSubdomain);
  }
  checkHostnameOverride(spec);
  checkConfig(config);
}

function checkConfig(config: Field): void {
  const [servers, searches] = [config.get('nameservers'), config.get('searches')];
  if (servers.items.length > 3) servers.invalid('must not have more than 3 nameservers');
  for (const server of servers.items) server.must(legacyIp);
  for (const name of each(config.get('options'), 'name')) name.require('must not be empty');

  for (const search of searches.items)
    search.must(isOn('RelaxedDNSSearchValidation', config) ? relaxedSearch : strictSearch);
  if (searches.items.length > 32) searches.invalid('must not have more than 32 search paths');
  // Not through `text`: a search path often holds a placeholder for the namespace.
  else if (Array.isArray(searches.value) && searches.value.map(String).join(' ').length > 2048) {
    searches.invalid('must not have more than 2048 characters (including spaces) in the search list');
  }
}

function checkHostnameOverride(spec: Field): void {
  const name = spec.get('hostnameOverride');
  if (!isKept(name, 'HostnameOverride') || !name.atMostBytes(64) || !name.must(dnsSubdomain)) return;
  const rival = ['setHostnameAsFQDN', 'hostNetwork'].find((key) => spec.get(key).isTrue);
  if (rival) name.forbidden(`may not be specified when ${rival} is true`, { against: [spec.get(rival)] });
}
