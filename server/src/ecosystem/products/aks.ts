import { defineProduct } from '../product';

export default defineProduct({
  name: 'Azure Kubernetes Service',
  nodeAutoscaler: { name: "the cloud's autoscaler", nodeLabelKey: /^kubernetes\.azure\.com\/autoscal/ },
  unattachedStorage: ['azurefile', 'azure-file', 'file.csi', 'blobfuse'],
});
