// A Service's own addresses. Which families and ranges a cluster has is its own setting, and is not judged.
// Follows pkg/apis/core/validation/validation.go: ValidateServiceClusterIPsRelatedFields.
// Follows pkg/registry/core/service/storage/storage.go: normalizeClusterIPs.
// Follows pkg/registry/core/service/storage/alloc.go: Allocators.initIPFamilyFields.
import { parseLegacyIp } from '../addresses';
import { passes } from '../controllers';
import { mustBeUnique, type Field } from '../field';
import { ipFor } from '../strict-addresses';

const familyOf = ({ text }: Field): string => (parseLegacyIp(text)?.kind() === 'ipv6' ? 'IPv6' : 'IPv4');

/** `clusterIP` stands for the list where that is left out. */
export function clusterIpsOf(spec: Field): Field[] {
  const [first, all] = [spec.get('clusterIP'), spec.get('clusterIPs')];
  return all.isEmpty && !first.isEmpty ? [first] : all.items;
}

function checkAddresses(spec: Field): void {
  const [first, list, ips] = [spec.get('clusterIP'), spec.get('clusterIPs'), clusterIpsOf(spec)];
  const valid = ips.filter((ip, index) =>
    ip.must((text) => (index === 0 && text === 'None' ? undefined : ipFor(spec)(text))),
  );
  if (list.isEmpty || valid.length < ips.length) return;
  if (first.isEmpty) list.invalid('must be empty when `clusterIP` is not specified');
  else if (first.text !== ips[0]?.text) list.invalid('first value must match `clusterIP`', { against: [first] });
  else if (ips.length > 1 && first.text === 'None') list.invalid("'None' must be the first and only value");
  else if (ips.length > 2) list.invalid('may only hold up to 2 values');
  else if (new Set(ips.map(familyOf)).size < ips.length)
    list.invalid('may specify no more than one IP for each IP family');
}

export function checkClusterIps(spec: Field): void {
  const [families, policy] = [spec.get('ipFamilies').items, spec.get('ipFamilyPolicy')];
  const isSound = passes(spec, () => {
    mustBeUnique(families.filter((family) => family.oneOf(['IPv4', 'IPv6'])));
    policy.or('SingleStack').oneOf(['PreferDualStack', 'RequireDualStack', 'SingleStack']);
    checkAddresses(spec);
  });
  if (!isSound) return;
  const ips = clusterIpsOf(spec);
  const isHeadless = ips[0]?.text === 'None';
  for (const [index, ip] of isHeadless ? [] : ips.entries()) {
    const family = families[index]?.text;
    if (family && family !== familyOf(ip))
      ip.invalid(`expected an ${family} value as indicated by \`ipFamilies[${index}]\``, {
        against: [families[index]],
      });
  }
  const plural = ips.length === 2 ? 'cluster IPs' : families.length === 2 ? 'IP families' : undefined;
  const effective = policy.or(isHeadless && spec.get('selector').isEmpty ? 'RequireDualStack' : 'SingleStack');
  if (plural && effective.text === 'SingleStack') {
    effective.invalid(`must be 'RequireDualStack' or 'PreferDualStack' when multiple ${plural} are specified`, {
      against: [spec.get('clusterIPs'), spec.get('ipFamilies')],
    });
  }
}
