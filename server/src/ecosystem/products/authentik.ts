import { defineProduct } from '../product';

export default defineProduct({
  name: 'authentik',
  source: 'https://github.com/goauthentik/helm',
  chartServices: [
    {
      chart: 'authentik',
      publisher: /goauthentik/,
      services: [{ name: '*-server', ports: [80, 443], section: 'server' }],
    },
  ],
});
