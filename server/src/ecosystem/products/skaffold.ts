import { defineProduct } from '../product';

export default defineProduct({
  name: 'Skaffold',
  configurationGroups: ['skaffold'],
});
