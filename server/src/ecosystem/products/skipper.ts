import { defineProduct } from '../product';

export default defineProduct({
  name: 'Skipper',
  ingress: {
    images: ['skipper'],
    sharingAnnotations: ['skipper-predicate', 'skipper-routes', 'backend-weights'].map((key) => `zalando.org/${key}`),
  },
});
