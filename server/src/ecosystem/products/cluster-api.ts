import { defineProduct } from '../product';

export default defineProduct({
  name: 'Cluster API',
  configurationKinds: ['Metadata.clusterctl.cluster.x-k8s.io'],
});
