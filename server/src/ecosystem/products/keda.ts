import { at, select, stringAt, type Value } from '../../data';
import { FIVE_CRON_FIELDS } from '../constraint';
import { defineProduct, type Utilization } from '../product';

function utilizations(data: Value): Utilization[] {
  return select(data, 'spec.triggers.*')
    .filter(
      ({ value }) =>
        /^(cpu|memory)$/.test(String(at(value, 'type'))) &&
        (at(value, 'metricType') ?? at(value, 'metadata', 'type')) === 'Utilization',
    )
    .map(({ path, value }) => ({
      path: [...path, 'type'],
      resource: String(at(value, 'type')),
      container: stringAt(value, 'metadata', 'containerName'),
    }));
}

export default defineProduct({
  name: 'KEDA',
  scalers: [{ kind: 'ScaledObject.keda.sh', minReplicas: 'minReplicaCount', utilizations }],
  passiveKinds: /^(ScaledObject|TriggerAuthentication)\./,
  constraints: [
    {
      kinds: ['ScaledObject.keda.sh', 'ScaledJob.keda.sh'],
      at: ['spec.triggers.*.metadata.start', 'spec.triggers.*.metadata.end'],
      form: FIVE_CRON_FIELDS,
      outcome: 'the cron trigger fails',
    },
    {
      kinds: ['ScaledObject.keda.sh'],
      at: ['spec'],
      ordered: ['minReplicaCount', 'maxReplicaCount'],
      orEqual: true,
      outcome: "KEDA's webhook refuses the ScaledObject",
    },
  ],
});
