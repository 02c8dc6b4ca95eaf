import { defineProduct } from '../product';

export default defineProduct({
  name: 'AWS App Mesh',
  injects: { containers: ['envoy'] },
});
