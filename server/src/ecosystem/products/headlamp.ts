import { defineProduct } from '../product';

export default defineProduct({
  name: 'Headlamp',
  source: 'https://github.com/kubernetes-sigs/headlamp',
  chartServices: [
    {
      chart: 'headlamp',
      publisher: /(kubernetes-sigs|headlamp-k8s)\.github\.io/,
      services: [{ name: '*', ports: [80], section: 'service' }],
    },
  ],
});
