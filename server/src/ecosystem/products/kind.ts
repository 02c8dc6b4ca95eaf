import { defineProduct } from '../product';

export default defineProduct({
  name: 'kind',
  configurationGroups: ['kind.x-k8s.io', 'kind.sigs.k8s.io'],
});
