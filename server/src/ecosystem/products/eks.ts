import { defineProduct } from '../product';

export default defineProduct({
  name: 'Amazon Elastic Kubernetes Service',
  nodeAutoscaler: { name: 'Fargate', nodeLabel: { key: 'eks.amazonaws.com/compute-type', value: 'fargate' } },
  unattachedStorage: ['efs', 's3'],
});
