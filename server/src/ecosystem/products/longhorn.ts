import { FIVE_CRON_FIELDS } from '../constraint';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'Longhorn',
  storageClasses: ['longhorn'],
  constraints: [
    {
      kinds: ['RecurringJob.longhorn.io'],
      at: ['spec.cron'],
      form: FIVE_CRON_FIELDS,
      outcome: 'Longhorn refuses the job',
    },
  ],
  chartServices: [
    {
      chart: 'longhorn',
      publisher: /charts\.longhorn\.io/,
      services: [{ name: 'longhorn-frontend', ports: [80], section: 'service' }],
    },
  ],
});
