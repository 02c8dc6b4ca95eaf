import { defineProduct } from '../product';

export default defineProduct({
  name: 'HAProxy Ingress',
  ingress: {
    images: ['haproxy-ingress'],
    sharingAnnotations: ['http-header-match', 'http-header-match-regex'].map(
      (key) => `haproxy-ingress.github.io/${key}`,
    ),
  },
});
