import { defineProduct } from '../product';

export default defineProduct({
  name: 'Calico',
  networkPolicyKinds: ['projectcalico.org', 'crd.projectcalico.org'].flatMap((group) => [
    `NetworkPolicy.${group}`,
    `GlobalNetworkPolicy.${group}`,
  ]),
});
