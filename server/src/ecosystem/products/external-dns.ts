import { defineProduct } from '../product';

export default defineProduct({
  name: 'ExternalDNS',
  source: 'https://kubernetes-sigs.github.io/external-dns/latest/docs/annotations/annotations/',
  annotations: ['hostname', 'internal-hostname', 'target', 'controller', 'cloudflare-proxied'].map(
    (name) => `external-dns.alpha.kubernetes.io/${name}`,
  ),
});
