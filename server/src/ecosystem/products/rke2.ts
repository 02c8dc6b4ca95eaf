import { defineProduct } from '../product';

export default defineProduct({
  name: 'RKE2',
  clusterDns: { labels: ['rke2-coredns'] },
  corefileConfigMaps: ['rke2-coredns-rke2-coredns'],
});
