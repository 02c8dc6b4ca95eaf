import { defineProduct } from '../product';

export default defineProduct({
  name: 'kpt',
  configurationGroups: ['kpt.dev'],
});
