import { defineProduct } from '../product';

export default defineProduct({
  name: 'Cilium',
  services: ['hubble-ui', 'hubble-relay', 'hubble-metrics', 'hubble-peer'],
  gatewayService: /^cilium-gateway-/,
  passiveKinds: /\.cilium\.io$/,
  ingress: {
    balancer: {
      controllers: ['cilium.io/ingress-controller'],
      classes: ['cilium'],
      sharedAs: (annotations) =>
        annotations['ingress.cilium.io/loadbalancer-mode'] === 'shared' ? 'shared' : undefined,
    },
  },
  networkPolicyKinds: ['CiliumNetworkPolicy.cilium.io', 'CiliumClusterwideNetworkPolicy.cilium.io'],
});
