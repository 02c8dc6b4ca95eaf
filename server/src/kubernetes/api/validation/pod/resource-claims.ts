// The devices that a pod claims, and which containers use them.
// Follows pkg/apis/core/validation/validation.go: validatePodResourceClaims, validateResourceClaimNames.
import type { Field } from '../field';
import { dnsLabel, dnsSubdomain } from '../formats';
import { MIRROR_ANNOTATION } from './annotations';
import { isOn } from './features';
import { each, refuseRepeats, type Pod } from './parts';

export function checkResourceClaims({ metadata, spec, containers, isTemplate }: Pod): void {
  if (!isOn('DynamicResourceAllocation', spec)) return;
  const claims = spec.get('resourceClaims');
  if (!isTemplate && !claims.isEmpty && metadata.get('annotations', MIRROR_ANNOTATION).isSet) {
    claims.forbidden('static pods do not support resource claims');
  }
  for (const claim of claims.items) {
    const sources = claim.setAmong(['resourceClaimName', 'resourceClaimTemplateName']);
    if (sources.length === 0) claim.incomplete('must specify one of: `resourceClaimName`, `resourceClaimTemplateName`');
    sources[1]?.invalid('at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified');
    for (const source of sources) source.must(dnsSubdomain);
  }
  const names = each(claims, 'name');
  refuseRepeats(names.filter((name) => name.require() && name.must(dnsLabel)));
  const declared = names.map(({ text }) => text).filter(Boolean);
  for (const container of containers) checkUses(container.get('resources', 'claims').items, declared);
}

function checkUses(uses: readonly Field[], declared: readonly string[]): void {
  const requestsByClaim = new Map<string, string[]>();
  for (const use of uses) {
    const [name, request] = [use.get('name'), use.get('request')];
    if (!name.require()) continue;
    request.ifGiven(dnsLabel);
    // With no `request` it uses the whole claim, which overlaps every other use.
    const earlier = requestsByClaim.get(name.text) ?? [];
    if (earlier.some((other) => other === '' || request.isEmpty || other === request.text)) name.duplicate();
    else if (!declared.includes(name.text)) {
      const known = declared.length === 0 ? ' which is empty' : `: ${declared.toSorted().join(', ')}`;
      const detail = `must be one of the names in pod.spec.resourceClaims${known}`;
      name.refuse(`Not found: ${JSON.stringify(name.text)}: ${detail}`, { supported: declared });
    }
    requestsByClaim.set(name.text, [...earlier, request.text]);
  }
}
