import { defineProduct } from '../product';

export default defineProduct({
  name: 'TopoLVM',
  unattachedStorage: ['topolvm', 'topolvms'],
});
