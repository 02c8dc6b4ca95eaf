import { defineProduct } from '../product';

export default defineProduct({
  name: 'Contour',
  ingress: { sharedClasses: ['contour'] },
});
