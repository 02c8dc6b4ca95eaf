import { defineProduct } from '../product';

export default defineProduct({
  name: 'OpenEBS',
  unattachedStorage: ['localpv', 'zfspv'],
});
