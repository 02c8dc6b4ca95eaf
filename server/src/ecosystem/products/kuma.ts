import { defineProduct } from '../product';

export default defineProduct({
  name: 'Kuma',
  injects: { containers: ['kuma-sidecar'] },
});
