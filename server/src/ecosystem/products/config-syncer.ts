import { defineProduct } from '../product';

export default defineProduct({
  name: 'Config Syncer',
  // It was once called kubed.
  copiers: [{ key: 'kubed.appscode.com/sync' }],
});
