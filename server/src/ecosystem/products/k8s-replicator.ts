import { defineProduct } from '../product';

export default defineProduct({
  name: 'k8s-replicator',
  source: 'olli-ai/k8s-replicator',
  copiers: [{ key: 'k8s-replicator/replicate-to' }, { key: 'k8s-replicator/replicate-to-namespaces' }],
});
