import { defineProduct } from '../product';

export default defineProduct({
  name: 'Replizieren',
  copiers: [{ key: 'replizieren.dev/replicate' }, { key: 'replizieren.dev/replicate-all', value: 'true' }],
});
