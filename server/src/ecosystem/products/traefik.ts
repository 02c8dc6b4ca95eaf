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
});
