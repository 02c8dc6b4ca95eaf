import { defineProduct } from '../product';

export default defineProduct({
  name: 'NodeLocal DNSCache',
  clusterDns: { labels: ['node-local-dns', 'nodelocaldns'] },
});
