import { FIVE_CRON_FIELDS } from '../constraint';
import { defineProduct } from '../product';

export default defineProduct({
  name: 'Velero',
  source: 'https://velero.io/docs/main/api-types/schedule/',
  constraints: [
    { kinds: ['Schedule.velero.io'], at: ['spec.schedule'], form: FIVE_CRON_FIELDS, outcome: 'Velero makes no backup' },
  ],
});
