import { defineProduct } from '../product';

export default defineProduct({
  name: 'Higress',
  ingress: { sharingAnnotations: ['higress.io/canary'] },
});
