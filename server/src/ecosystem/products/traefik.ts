import { defineProduct } from '../product';

export default defineProduct({
  name: 'Traefik',
  passiveKinds: /\.(traefik\.io|containo\.us)$/,
  listens: [{ image: /traefik|whoami/, ports: [80, 443] }],
  ingress: {
    images: ['traefik', 'mirrored-library-traefik'],
    sharingAnnotations: ['entrypoints', 'priority'].map((key) => `traefik.ingress.kubernetes.io/router.${key}`),
    sharedClasses: ['traefik'],
  },
  nameFields: [
    { at: ['traefik.ingress.kubernetes.io/router.middlewares'], names: 'Middleware', form: 'provider' },
    { at: ['traefik.ingress.kubernetes.io/router.tls.options'], names: 'TLSOption', form: 'provider' },
    { at: ['traefik.ingress.kubernetes.io/service.serverstransport'], names: 'ServersTransport', form: 'provider' },
    { at: ['middlewares'], names: 'Middleware', in: ['IngressRoute', 'Middleware'] },
    { at: ['tls', 'options'], names: 'TLSOption', in: ['IngressRoute', 'IngressRouteTCP'] },
    { at: ['routes', 'services'], names: 'Service', in: ['IngressRoute', 'IngressRouteTCP', 'IngressRouteUDP'] },
    { at: ['basicAuth', 'secret'], names: 'Secret', in: ['Middleware'] },
  ],
  writtenKinds: ['Middleware', 'TLSOption', 'ServersTransport'],
});
