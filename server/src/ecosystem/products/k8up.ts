import { FIVE_CRON_FIELDS } from '../constraint';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'K8up',
  source: 'https://docs.k8up.io/k8up/references/schedule-specification.html',
  constraints: [
    {
      kinds: ['Schedule.k8up.io'],
      at: ['backup', 'check', 'prune', 'archive', 'restore'].map((job) => `spec.${job}.schedule`),
      form: FIVE_CRON_FIELDS,
      outcome: 'K8up never runs the job',
    },
  ],
});
