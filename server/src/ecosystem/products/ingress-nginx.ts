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
  annotations:
    `auth-url auth-signin auth-response-headers auth-snippet backend-protocol configuration-snippet enable-cors
    force-ssl-redirect proxy-body-size proxy-buffer-size proxy-buffering proxy-connect-timeout proxy-read-timeout proxy-send-timeout
    rewrite-target server-snippet ssl-passthrough ssl-redirect use-regex whitelist-source-range`
      .split(/\s+/)
      .map((name) => `nginx.ingress.kubernetes.io/${name}`),
  chartServices: [
    {
      chart: 'ingress-nginx',
      publisher: /kubernetes\.github\.io/,
      services: [{ name: '*-controller', section: 'controller' }],
    },
  ],
  knownChart: { name: 'ingress-nginx', majors: [4, 4], maps: ['controller.image', 'defaultBackend.image'] },
});
