import { defineProduct } from '../product';

export default defineProduct({
  name: 'Gardener',
  issuingAnnotations: ['cert.gardener.cloud/purpose'],
});
