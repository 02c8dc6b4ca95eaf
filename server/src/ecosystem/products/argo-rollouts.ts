import { defineProduct } from '../product';

export default defineProduct({
  name: 'Argo Rollouts',
  workloads: [{ kind: 'Rollout.argoproj.io', templateAt: ['spec', 'template'], isLikeDeployment: true }],
  passiveKinds: /^(Rollout|Analysis\w+)\./,
});
