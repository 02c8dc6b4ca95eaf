import { defineProduct } from '../product';

export default defineProduct({
  name: 'CoreDNS',
  clusterDns: { labels: ['coredns', 'CoreDNS'] },
  corefileConfigMaps: ['coredns'],
});
