import { at, hasUnknown, select, stringAt, type Path } from '../../data';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import type { Index, Scope } from '../../model/scope';
import { perObject } from '../../model/caching';
import { isBeside, isFinal } from '../../graph/deployed';
import { quote } from '../../model/wording';
import { classOf, listenerOf, sharesPaths } from './shared/ingress-controllers';

interface Claim {
  path: Path;
  key: string;
  address: string;
  backend: string;
}

const claimsOf = perObject((ingress): Claim[] => {
  const { data, namespace } = ingress;
  const className = classOf(ingress);
  if (sharesPaths(ingress)) return [];
  return select(data, 'spec.rules.*.http.paths.*').flatMap(({ path, value }) => {
    const host = stringAt(data, ...path.slice(0, 3), 'host');
    const address = `${host}${stringAt(value, 'path') || '/'}`;
    if (!host || hasUnknown([address, className, value])) return [];
    const key = JSON.stringify([className, address, at(value, 'pathType') === 'Exact']);
    return { path, key, address, backend: JSON.stringify([namespace, at(value, 'backend')]) };
  });
});

const byAddress: Index = {
  kinds: ['Ingress'],
  keys: (ingress) => [...new Set(claimsOf(ingress).map(({ key }) => key))],
};

const say = defineMessages({
  claimed: '{first} also claims {address}, for another backend. Only one of them gets the traffic.',
});

export default defineRule({
  id: 'network/ingress-collision',
  severity: 'warning',
  summary: 'Two Ingress rules of one class claim the same host and path for different backends.',
  explanation: `
Only one of them gets the traffic, most often the older. The webhook of ingress-nginx refuses the second Ingress:
\`host and path is already defined in ingress\`. Give each its own host or path. Canaries are not reported, as are two
Ingresses of one name, which are alternatives. Ingresses in different plain folders count only if they name different
namespaces, and get an info, because they may be for different clusters.

The controllers of AWS, GKE, OpenStack, Tailscale and Cilium give each Ingress a load balancer of its own. There, two Ingresses
collide only if they ask to share one, as with \`alb.ingress.kubernetes.io/group.name\`.`,
  kinds: ['Ingress'],
  reads: 'scope',
  *check(ingress, { scope }) {
    for (const claim of isFinal(ingress) ? claimsOf(ingress) : []) {
      // The first keeps the address, and each later one is told.
      const first = scope
        .find(byAddress, claim.key)
        .find((other) => other === ingress || mayCollide(other, ingress, scope));
      const taken = first && claimsOf(first).find(({ key }) => key === claim.key)!;
      if (!first || !taken || taken.backend === claim.backend) continue;
      yield {
        path: [...claim.path, 'path'],
        severity: ingress.origin.type === 'render' || isBeside(first, ingress) ? 'warning' : 'info',
        ...say.claimed({
          first: first === ingress ? 'An earlier rule' : describe(first),
          address: quote(claim.address),
        }),
        related: [{ object: first, path: [...taken.path, 'path'], message: 'The same host and path' }],
      };
    }
  },
});

function mayCollide(a: KubeObject, b: KubeObject, scope: Scope): boolean {
  const isApart = !mayShareNamespace(a.namespace, b.namespace);
  if (!isFinal(a) || (a.name === b.name && !isApart)) return false;
  const listener = listenerOf(b, scope);
  if (listener === undefined || listener !== listenerOf(a, scope)) return false;
  return isBeside(a, b) || a.origin.type === 'render' || isApart;
}
