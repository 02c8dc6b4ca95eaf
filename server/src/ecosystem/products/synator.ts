import { defineProduct } from '../product';

export default defineProduct({
  name: 'Synator',
  copiers: [{ key: 'synator/sync', value: 'yes' }],
});
