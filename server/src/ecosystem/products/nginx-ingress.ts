import { defineProduct } from '../product';

export default defineProduct({
  name: 'NGINX Ingress Controller',
  ingress: {
    images: ['nginx-ingress', 'nginx-plus-ingress'],
    sharingAnnotations: ['nginx.org/mergeable-ingress-type'],
  },
});
