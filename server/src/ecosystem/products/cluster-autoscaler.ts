import { defineProduct } from '../product';

export const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
export const SAFE_VOLUMES = `${SAFE_TO_EVICT}-local-volumes`;
export const DAEMON_SET_POD = 'cluster-autoscaler.kubernetes.io/daemonset-pod';

export default defineProduct({
  name: 'cluster-autoscaler',
  nodeAutoscaler: {
    name: 'cluster-autoscaler',
    priority: 1,
    nodeLabelKey: /^(k8s\.io\/)?cluster-autoscaler/,
    image: /(^|\/)cluster-autoscaler(-\w+)?[:@]/,
    keepsNode: 'cluster-autoscaler.kubernetes.io/scale-down-disabled',
    annotationPrefix: 'cluster-autoscaler.',
  },
});
