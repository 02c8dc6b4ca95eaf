import { defineProduct } from '../product';

export default defineProduct({
  name: 'Flux Operator',
  templatingKinds: ['ResourceSet.fluxcd.controlplane.io'],
  deployer: { charts: ['flux-instance', 'flux-operator'], objects: ['FluxInstance'] },
});
