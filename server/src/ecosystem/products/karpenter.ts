import { defineProduct } from '../product';

export const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';
export const KARPENTER_TAINT = 'karpenter.sh/disrupted';

export default defineProduct({
  name: 'Karpenter',
  nodeAutoscaler: {
    name: 'Karpenter',
    priority: 2,
    nodeLabelKey: /^karpenter\.sh\//,
    image: /(^|\/)karpenter\/controller[:@]/,
    kind: 'NodePool.karpenter.sh',
    keepsNode: DO_NOT_DISRUPT,
    annotationPrefix: 'karpenter.sh/do-not',
  },
});
