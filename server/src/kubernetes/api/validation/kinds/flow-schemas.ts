// Follows pkg/apis/flowcontrol/validation/validation.go: ValidateFlowSchema, ValidateFlowSchemaSubject,
//   ValidateFlowSchemaResourcePolicyRule, ValidateFlowSchemaNonResourcePolicyRule.
import type { Field } from '../field';
import { dnsLabel, dnsSubdomain, type Format } from '../formats';
import { defineKinds } from '../kind-checks';

const VERBS = ['create', 'delete', 'deletecollection', 'get', 'list', 'patch', 'proxy', 'update', 'watch'];
const SUBJECT_FIELDS = { Group: 'group', ServiceAccount: 'serviceAccount', User: 'user' };

const urlPattern: Format = (text) => {
  if (!text) return 'must not be empty';
  if (!text.startsWith('/')) return 'must start with slash';
  if (text.includes(' ')) return 'must not contain white-space';
  if (text.includes('//')) return 'must not contain double slash';
  return text.replace(/\/\*$/, '').includes('*') ? 'wildcard can only do suffix matching' : undefined;
};

const namespaceMember: Format = (text) => {
  const fault = dnsLabel(text);
  return fault && `each member of this list must be '*' or a DNS-1123 label; ${fault}`;
};

function checkAccount(account: Field): void {
  const [name, namespace] = [account.get('name'), account.get('namespace')];
  name.ifGiven((text) => (text === '*' ? undefined : dnsSubdomain(text)));
  if (namespace.require('must specify namespace for service account')) namespace.must(dnsLabel);
}

function checkSubject(subject: Field): void {
  if (!subject.get('kind').oneOf(Object.keys(SUBJECT_FIELDS))) return;
  for (const [kind, key] of Object.entries(SUBJECT_FIELDS)) {
    const details = subject.get(key);
    if (kind !== subject.get('kind').text) {
      if (details.isSet) details.forbidden(`${key} is forbidden when subject kind is not '${kind}'`);
    } else if (details.isSet) {
      details.get('name').require();
      if (kind === 'ServiceAccount') checkAccount(details);
    } else details.required(`${key} is required when subject kind is '${kind}'`);
  }
}

/** A list is `*` alone, or members that pass the check. */
function checkMembers(list: Field, noun: string, check?: (member: Field) => void): void {
  const { items } = list;
  const wildcard = items.find(({ text }) => text === '*');
  if (!wildcard) for (const member of items) check?.(member);
  else if (items.length > 1) wildcard.invalid(`if '*' is present, must not specify other ${noun}`);
}

function checkVerbs(verbs: Field): void {
  verbs.require('verbs must contain at least one value');
  checkMembers(verbs, 'verbs', (verb) => verb.oneOf(VERBS));
}

function checkResourceRule(rule: Field): void {
  const [groups, resources, namespaces] = [rule.get('apiGroups'), rule.get('resources'), rule.get('namespaces')];
  checkVerbs(rule.get('verbs'));
  if (groups.require('resource rules must supply at least one api group')) checkMembers(groups, 'api groups');
  if (resources.require('resource rules must supply at least one resource')) checkMembers(resources, 'resources');
  if (!rule.get('clusterScope').isTrue) {
    namespaces.require('resource rules that are not cluster scoped must supply at least one namespace');
  }
  checkMembers(namespaces, 'namespaces', (namespace) => namespace.must(namespaceMember));
}

function checkUrlRule(rule: Field): void {
  checkVerbs(rule.get('verbs'));
  const urls = rule.get('nonResourceURLs');
  urls.require('nonResourceURLs must contain at least one value');
  checkMembers(urls, 'non-resource URLs', (url) => url.must(urlPattern));
}

function checkRule(rule: Field): void {
  const [subjects, resources, urls] = [rule.get('subjects'), rule.get('resourceRules'), rule.get('nonResourceRules')];
  subjects.require('subjects must contain at least one value');
  subjects.items.forEach(checkSubject);
  if (urls.isEmpty) resources.require('at least one of resourceRules and nonResourceRules has to be non-empty');
  resources.items.forEach(checkResourceRule);
  urls.items.forEach(checkUrlRule);
}

function checkFlowSchema(schema: Field): void {
  const spec = schema.get('spec');
  const level = spec.get('priorityLevelConfiguration', 'name');
  if (level.require('must reference a priority level')) level.must(dnsSubdomain);
  if (spec.get('distinguisherMethod').isSet) spec.get('distinguisherMethod', 'type').oneOf(['ByNamespace', 'ByUser']);
  spec.get('rules').items.forEach(checkRule);
  const precedence = spec.get('matchingPrecedence').orEmpty(1000);
  precedence.atLeast(1, 'must be a positive value');
  precedence.between(-Infinity, 10000, 'must not be greater than 10000');
  if (precedence.number === 1 && schema.get('metadata', 'name').text !== 'exempt') {
    precedence.invalid("only the schema named 'exempt' may have matchingPrecedence 1");
  }
}

export default defineKinds({ 'FlowSchema.flowcontrol.apiserver.k8s.io': { check: checkFlowSchema } });
