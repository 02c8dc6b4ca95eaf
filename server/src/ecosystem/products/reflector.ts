import { defineProduct } from '../product';

const GROUP = 'reflector.v1.k8s.emberstack.com';

export default defineProduct({
  name: 'Reflector',
  source: 'emberstack/kubernetes-reflector',
  // Its first releases read the second form on a Certificate.
  copiers: ['reflection', 'secret-reflection'].map((stem) => ({
    key: `${GROUP}/${stem}-auto-enabled`,
    value: 'true',
    limits: [`${GROUP}/${stem}-allowed-namespaces`, `${GROUP}/${stem}-auto-namespaces`],
    selectors: [`${GROUP}/${stem}-allowed-namespaces-selector`, `${GROUP}/${stem}-auto-namespaces-selector`],
  })),
});
