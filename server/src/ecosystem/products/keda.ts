import { defineProduct } from '../product';

export default defineProduct({
  name: 'KEDA',
  scalers: [{ kind: 'ScaledObject.keda.sh', minReplicas: 'minReplicaCount' }],
  passiveKinds: /^(ScaledObject|TriggerAuthentication)\./,
});
