import { defineProduct } from '../product';

export default defineProduct({
  name: 'Istio',
  gatewayService: /-istio$/,
  passiveKinds: /\.networking\.istio\.io$/,
  injects: { containers: ['istio-proxy'], ports: ['http-envoy-prom'] },
  ingress: {
    podLabel: { keys: ['istio', 'app'], values: ['ingressgateway', 'istio-ingressgateway'] },
    sharedClasses: ['istio'],
  },
});
