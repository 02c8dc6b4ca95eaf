import { defineProduct } from '../product';

export default defineProduct({
  name: 'Longhorn',
  storageClasses: ['longhorn'],
});
