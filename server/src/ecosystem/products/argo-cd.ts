import { defineProduct } from '../product';

export default defineProduct({
  name: 'Argo CD',
  deployer: { charts: ['argo-cd'], objects: ['ConfigMap argocd-cm', 'ArgoCD'] },
});
