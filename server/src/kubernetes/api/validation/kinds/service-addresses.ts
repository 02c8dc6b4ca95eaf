// Follows pkg/apis/networking/validation/validation.go: ValidateIPAddress, ValidateServiceCIDR.
import type { Field } from '../field';
import { dnsSubdomain, pathSegment } from '../formats';
import { defineKinds } from '../kind-checks';
import { canonicalCidr, canonicalIp } from '../strict-addresses';

function checkIpAddress(address: Field): void {
  const parent = address.get('spec', 'parentRef');
  if (!parent.isSet) return parent.required();
  parent.get('group').ifGiven(dnsSubdomain);
  parent.get('namespace').ifGiven(pathSegment);
  for (const part of [parent.get('resource'), parent.get('name')]) if (part.require()) part.must(pathSegment);
}

function checkServiceCidr(serviceCidr: Field): void {
  const cidrs = serviceCidr.get('spec', 'cidrs');
  if (!cidrs.require('at least one CIDR required')) return;
  if (cidrs.items.length > 2) return cidrs.invalid('may only hold up to 2 values');
  const [first, second] = cidrs.items.filter((cidr) => cidr.must(canonicalCidr));
  if (first && second && first.text.includes(':') === second.text.includes(':')) {
    second.invalid('may specify no more than one IP for each IP family, i.e 192.168.0.0/24 and 2001:db8::/64');
  }
}

export default defineKinds({
  'IPAddress.networking.k8s.io': { name: canonicalIp, check: checkIpAddress },
  'ServiceCIDR.networking.k8s.io': { check: checkServiceCidr },
});
