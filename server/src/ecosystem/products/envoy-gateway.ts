import { defineProduct } from '../product';

export default defineProduct({
  name: 'Envoy Gateway',
  source: 'https://gateway.envoyproxy.io/docs/api/extension_types/',
  nameFields: [['oidc', 'clientSecret'], ['oidc', 'clientIDRef'], ['basicAuth', 'users'], ['credentialRefs']].map(
    (at) => ({
      at,
      names: 'Secret',
      in: ['SecurityPolicy'],
    }),
  ),
  gatewayService: /^envoy-/,
  writtenKinds: ['HTTPRouteFilter', 'EnvoyProxy'],
});
