import { defineProduct } from '../product';

export default defineProduct({
  name: 'Emissary-ingress',
  ingress: { images: ['emissary', 'ambassador'] },
});
