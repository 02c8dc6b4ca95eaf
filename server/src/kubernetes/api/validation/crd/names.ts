// A definition's own name, its group, and the names that it gives its kind.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go:
//   ValidateCustomResourceDefinition, ValidateCustomResourceDefinitionNames, validateAPIApproval.
import { parseUrl } from '../admission/client-config';
import type { Field } from '../field';
import { dns1035Label, dnsSubdomain, type Format } from '../formats';

const APPROVAL = 'api-approved.kubernetes.io';
const NEEDS_APPROVAL = `protected groups must have approval annotation "${APPROVAL}"`;
const APPROVAL_LINK = 'see https://github.com/kubernetes/enhancements/pull/1111';

export const kindName: Format = (text) => {
  const fault = dns1035Label(text.toLowerCase());
  return fault && `may have mixed case, but should otherwise match: ${fault}`;
};

const groupName: Format = (text) =>
  dnsSubdomain(text) ?? (text.includes('.') ? undefined : 'should be a domain with at least one dot');

function checkApproval(approval: Field): void {
  if (!approval.require(`${NEEDS_APPROVAL}, ${APPROVAL_LINK}`)) return;
  const url = parseUrl(approval.text);
  if (approval.text.startsWith('unapproved') || (typeof url !== 'string' && url.scheme && url.host)) return;
  approval.invalid(`${NEEDS_APPROVAL} with either a URL or a reason starting with "unapproved", ${APPROVAL_LINK}`);
}

function checkKinds(kind: Field, listKind: Field): void {
  // The default `listKind` is four characters longer.
  if (kind.require() && kind.must(kindName) && listKind.isEmpty) listKind.orEmpty(`${kind.text}List`).must(kindName);
  if (!listKind.isEmpty && listKind.must(kindName) && listKind.text === kind.text) {
    listKind.invalid('kind and listKind may not be the same', { suggestions: [`${kind.text}List`] });
  }
}

export function checkNames(metadata: Field, spec: Field): void {
  const [group, names] = [spec.get('group'), spec.get('names')];
  const plural = names.get('plural');
  names.get('singular').ifGiven(dns1035Label);
  for (const name of [...names.get('shortNames').items, ...names.get('categories').items]) name.must(dns1035Label);
  checkKinds(names.get('kind'), names.get('listKind'));
  const hasPlural = plural.require() && plural.must(dns1035Label);
  if (!group.require() || !group.must(groupName)) return;
  if (/(^|\.)(k8s|kubernetes)\.io$/.test(group.text)) checkApproval(metadata.get('annotations', APPROVAL));
  const expected = `${plural.text}.${group.text}`;
  // The server holds `generateName` to the same rule.
  for (const name of [metadata.get('name'), metadata.get('generateName')]) {
    if (hasPlural && !name.isEmpty && name.text !== expected && !dnsSubdomain(name.text.replace(/-$/, 'a'))) {
      name.invalid('must be spec.names.plural+"."+spec.group', { suggestions: [expected] });
    }
  }
}
