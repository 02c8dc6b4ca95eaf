import { defineProduct } from '../product';

const GROUP = 'replicator.v1.mittwald.de';

export default defineProduct({
  name: 'kubernetes-replicator',
  source: 'mittwald/kubernetes-replicator',
  copiers: [
    { key: `${GROUP}/replicate-to`, limits: [`${GROUP}/replicate-to`] },
    { key: `${GROUP}/replicate-to-matching` },
  ],
});
