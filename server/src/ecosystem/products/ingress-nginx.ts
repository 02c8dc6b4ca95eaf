import { defineProduct } from '../product';

export default defineProduct({
  name: 'ingress-nginx',
  ingress: {
    images: [
      'ingress-nginx/controller',
      'ingress-nginx/controller-chroot',
      'ingress-nginx-controller',
      'nginx-ingress-controller',
    ],
    sharingAnnotations: ['nginx.ingress.kubernetes.io/canary'],
    sharedClasses: ['nginx'],
  },
  nameFields: ['auth-secret', 'auth-tls-secret', 'proxy-ssl-secret'].map((key) => ({
    at: [`nginx.ingress.kubernetes.io/${key}`],
    names: 'Secret',
    form: 'path',
  })),
});
