import { defineProduct } from '../product';

export default defineProduct({
  name: 'k3d',
  configurationGroups: ['k3d.io'],
});
