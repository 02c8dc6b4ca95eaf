import { defineProduct } from '../product';

export default defineProduct({
  name: 'Consul',
  injects: { containers: ['consul-dataplane', 'envoy-sidecar'] },
});
